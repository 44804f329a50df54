// Typed values as source code. The core reads the text, so nothing that was typed reaches a program as code.
import { Complex, call, camelCase, Source } from "../../../js/wire/index";
import { toBase64 } from "../../common/base64";
import type { ArrayData } from "../../tensors/source";
import type { Expression } from "../expression";
import { pathText } from "../expression";
import type { Language } from "../results";

const STRING_OR_NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|\b(nan|inf)(j?)\b/g;

/** JSON's form is Python's too. The escapes keep a string on one line in every editor. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u0085\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function pythonLiteral(text: string): string {
  return (call("core.repr", new Source(text)) as string).replace(
    STRING_OR_NOT_FINITE,
    (all, name, imaginary) => (!name ? all : imaginary ? `complex(0, float("${name}"))` : `float("${name}")`),
  );
}

function javaScriptValue(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (Array.isArray(value)) return `[${value.map(javaScriptValue).join(", ")}]`;
  if (value instanceof Uint8Array) return `Uint8Array.from([${value.join(", ")}]).buffer`;
  if (value instanceof Complex) return `new tf.Complex(${value.real}, ${value.imag})`;
  return `new Map(${javaScriptValue(value instanceof Map ? [...value] : Object.entries(value))})`;
}

export function written(expression: Expression, language: Language): string {
  const python = language === "Python";
  const inner = (part: Expression): string => written(part, language);
  switch (expression.kind) {
    case "literal":
      return python
        ? pythonLiteral(expression.text)
        : javaScriptValue(call("core.parse", new Source(expression.text)));
    case "reference": {
      const { name, path } = expression;
      if (python) return pathText(name, path);
      const parts = path.map((part) =>
        typeof part === "string" ? camelCase(part) : part < 0 ? `at(${part})` : part,
      );
      return pathText(name, parts);
    }
    case "dict": {
      const entries = expression.entries.map((entry) => entry.map(inner));
      return python
        ? `{${entries.map((entry) => entry.join(": ")).join(", ")}}`
        : `new Map([${entries.map((entry) => `[${entry.join(", ")}]`).join(", ")}])`;
    }
    default:
      return `[${expression.items.map(inner).join(", ")}]`;
  }
}

/** An opened file's data, carried inside the program so that it runs anywhere. */
export function writtenArray({ dtype, shape, bytes }: ArrayData, language: Language): string {
  const [data, sizes] = [toBase64(bytes), shape.join(", ")];
  if (language === "Python")
    return `np.frombuffer(base64.b64decode("${data}"), "${dtype}").reshape([${sizes}])`;
  const raw = `Uint8Array.from(atob("${data}"), (byte) => byte.charCodeAt(0))`;
  const width = bytes.length / shape.reduce((size, next) => size * next, 1);
  if (bytes.length === 0) return `tf.zeros([${sizes}], "${dtype}")`;
  if (width === 1) return `tf.cast(tf.reshape(${raw}, [${sizes}]), "${dtype}")`;
  return `tf.bitcast(tf.reshape(${raw}, [${[...shape, width].join(", ")}]), "${dtype}")`;
}
