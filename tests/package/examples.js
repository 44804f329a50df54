import { readFileSync } from "node:fs";
import { inRoot } from "../../tools/lib/paths.js";

/** A Markdown file's blocks in one language, each with the output that its `// =>` comments promise. */
export function examplesIn(file, language = "js") {
  const blocks = readFileSync(inRoot(file), "utf8").matchAll(
    new RegExp(`^\`{3}${language}\n(.*?)^\`{3}`, "gms"),
  );
  return [...blocks].map(([, code]) => ({
    code,
    output: [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line).join("\n"),
  }));
}
