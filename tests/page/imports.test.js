import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../tools/lib/files.js";
import { inRoot } from "../../tools/lib/paths.js";

const folderOf = (path) => relative(inRoot("www"), path).split(sep)[0];

test("a folder of www/ imports only from those that docs/page.md lists before it", () => {
  const [, map] = readFileSync(inRoot("docs/page.md"), "utf8").split("## The code");
  const order = [...map.matchAll(/^\| `(\w+)\/` \|/gm)].map(([, folder]) => folder);
  const upward = [];
  for (const file of filesIn("www").filter((name) => /\.tsx?$/.test(name) && !name.endsWith("main.tsx"))) {
    const level = order.indexOf(folderOf(file));
    assert.ok(level >= 0, `${folderOf(file)} is not listed`);
    for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]*)"/g)) {
      if (order.indexOf(folderOf(resolve(dirname(file), path))) > level) upward.push(`${file}: ${path}`);
    }
  }
  assert.deepEqual(upward, []);
});
