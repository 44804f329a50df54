import { readFileSync } from "node:fs";
import { inRoot } from "../../tools/lib/paths.js";

/** The `js` blocks of a Markdown file, each with the output that its `// =>` comments promise. */
export function examplesIn(file) {
  const blocks = readFileSync(inRoot(file), "utf8").matchAll(/^```js\n(.*?)^```/gms);
  return [...blocks].map(([, code]) => ({
    code,
    output: [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line).join("\n"),
  }));
}
