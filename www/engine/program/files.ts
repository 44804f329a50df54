// A step's opened data as a file beside the program, which then only refers to it.
import { call, type HostArray } from "../../../js/wire/index";
import type { Bytes } from "../../document/folder";
import { briefly } from "../../tensors/worker/arena";
import { bytesOf } from "../../tensors/worker/bits";
import { resolvedArgument } from "../arguments";
import { type Outcome, unlessRefused } from "../outcome";
import type { DataFile } from "../results";
import { pythonLiteral, quoted } from "./literals";
import { holds, type Literal, parsed } from "./parsed";

const encoded = (text: string): Bytes => new TextEncoder().encode(text);

/** As Python's `json` writes it, so that integers, floats and NaN all come back as they were. */
function json(value: Literal): string {
  if (Array.isArray(value)) return `[${value.map(json).join(Array.isArray(value[0]) ? ",\n " : ", ")}]`;
  if (typeof value === "boolean" || (typeof value === "number" && !Number.isFinite(value)))
    return String(value);
  return pythonLiteral(value);
}

const isJson = (value: Literal): boolean =>
  Array.isArray(value) ? value.every(isJson) : typeof value !== "object";

/** Nothing for values that no file gives back exactly. Those stay in the code. */
export function dataFileOf({ planned: { step, args } }: Outcome): DataFile | undefined {
  const { expression } = args[0] ?? {};
  if (!step.file || !expression) return;
  const file = (extension: string, bytes: Bytes): DataFile => ({ step: step.id, extension, bytes });
  if (expression.kind === "array") {
    return briefly((arena) => {
      const tensor = arena.call(
        "constant",
        resolvedArgument(args[0], () => null),
        expression.data.dtype,
      );
      return file("npy", bytesOf((call("core.encode_npy", tensor) as HostArray).data as Uint8Array));
    });
  }
  const value = expression.kind === "literal" ? unlessRefused(() => parsed(expression.text)) : undefined;
  if (value === undefined) return;
  if (isJson(value)) return file("json", encoded(json(value)));
  if (!holds(value, (leaf) => !(leaf instanceof Uint8Array)))
    return file("txt", encoded(pythonLiteral(value)));
}

/** Python that gives a file's values. */
export function readingCode(name: string): string {
  if (name.endsWith(".npy")) return `np.load(${quoted(name)})`;
  const text = `pathlib.Path(${quoted(name)}).read_text("utf-8")`;
  return name.endsWith(".json") ? `json.loads(${text})` : `ast.literal_eval(${text})`;
}
