import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { inRoot, root } from "../../tools/lib/paths.js";

test("the commands that set up a fresh clone load without any npm package", () => {
  const commands = ["start", "build", "test", "prepare", "reference", "python/cases", "python/compare"];
  const reached = new Set(commands.map((name) => inRoot("tools", `${name}.js`)));
  const packages = [];
  for (const file of reached) {
    // Further down, a generator holds the imports of the code that it writes.
    const [head] = readFileSync(file, "utf8").split(/^(?:const|export|function|await) /m);
    for (const [, path] of head.matchAll(/^import [^;`]*?"([^"]+)";$/gm)) {
      if (path.startsWith(".")) reached.add(join(dirname(file), path));
      else if (!path.startsWith("node:")) packages.push(`${relative(root, file)}: ${path}`);
    }
  }
  assert.ok(reached.has(inRoot("tools/generate/examples.js")));
  assert.deepEqual(packages, []);
});
