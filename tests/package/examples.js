import { readFileSync } from "node:fs";
import { inRoot } from "../../tools/lib/paths.js";

/** The blocks in one language of a Markdown file or of doc comments, each with the output that its `// =>` comments promise. */
export function examplesIn(file, language = "js") {
  const source = readFileSync(inRoot(file), "utf8");
  const text = file.endsWith(".md") ? source : source.replace(/^ +\* ?/gm, "");
  const blocks = text.matchAll(new RegExp(`^\`{3}${language}\n(.*?)^\`{3}`, "gms"));
  return [...blocks].map(([, code]) => ({
    code,
    output: [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line).join("\n"),
  }));
}
