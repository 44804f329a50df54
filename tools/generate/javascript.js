import { write } from "../lib/files.js";
import { classModule } from "./classes.js";
import { functionModule } from "./functions.js";
import { withoutPythonClasses } from "./names.js";

const NOTICE = "// Generated from the core's API table by tools/generate/.";

/** Writes js/generated/. */
export function generateJavaScript(whole) {
  const table = withoutPythonClasses(whole);
  const classes = classModule(table);
  for (const [name, { code, types }] of Object.entries({
    classes,
    api: functionModule(table, classes.names),
  })) {
    write(`js/generated/${name}.js`, [NOTICE, ...code, ""].join("\n"));
    write(`js/generated/${name}.d.ts`, [NOTICE, ...types, ""].join("\n"));
  }
}
