// The fixed parts of a program, in each language.
import type { Language, Passage } from "../results";

export const SYNTAX = {
  Python: {
    indent: "    ",
    end: "",
    comment: "#",
    print: (code: string) => `print(${code})`,
    printEach: (code: string) => `print(*${code}, sep="\\n")`,
    caught: (...lines: string[]) => [
      "try:",
      ...lines.map((line) => `    ${line}`),
      "except Exception as error:",
      '    print(f"{type(error).__name__}: {error}")',
    ],
    session: "sess = tf.compat.v1.Session()",
    initialize: "sess.run(tf.compat.v1.global_variables_initializer()",
    fillTables: "sess.run(tf.compat.v1.tables_initializer()",
  },
  JavaScript: {
    indent: "  ",
    end: ";",
    comment: "//",
    print: (code: string) => `console.log(String(${code}));`,
    printEach: (code: string) => `${code}.forEach((value) => console.log(String(value)));`,
    caught: (...lines: string[]) => [
      "try {",
      ...lines.map((line) => `  ${line}`),
      "} catch (error) {",
      "  console.log(String(error));",
      "}",
    ],
    session: "sess = new tf.Session();",
    initialize: "sess.run(tf.globalVariablesInitializer()",
    fillTables: "sess.run(tf.tablesInitializer()",
  },
};

export function preamble(body: Passage[], graph: boolean, language: Language, modules: string[]): string[] {
  if (language === "JavaScript") {
    return [
      'import * as tf from "tensorpad";',
      "",
      "await tf.ready();",
      // This takes no name that a step could have.
      ...modules.map((module) => `await import("tensorpad/${module}").then(({ ready }) => ready());`),
      ...(graph ? ["tf.disableEagerExecution();", "let sess;"] : []),
    ];
  }
  const uses = (text: string): boolean => body.some(({ code }) => code.includes(text));
  const library = ["ast.literal_eval(", "base64.b64decode(", "json.loads(", "pathlib.Path("].filter(uses);
  return [
    ...library.map((call) => `import ${call.split(".")[0]}`),
    ...(library.length > 0 ? [""] : []),
    ...(["np.frombuffer(", "np.load(", "np.array(", "np.s_["].some(uses) ? ["import numpy as np"] : []),
    "import tensorflow as tf",
    ...(graph ? ["", "tf.compat.v1.disable_eager_execution()"] : []),
  ];
}
