import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { relative } from "node:path";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { filesIn } from "../../tools/lib/files.js";
import { root } from "../../tools/lib/paths.js";
import { examplesIn } from "./examples.js";

const OPENING = 'import * as tf from "tensorpad"; await tf.ready();\n';

for (const file of ["README.md", "docs", "js/training"]
  .flatMap(filesIn)
  .filter((name) => /\.(md|ts)$/.test(name))) {
  for (const [index, { code, output }] of examplesIn(file).entries()) {
    test(`${relative(root, file)}, example ${index + 1}`, () => {
      // Node 20 has no `using`.
      const input = transformSync(code.includes("import ") ? code : OPENING + code, {
        target: "node20",
      }).code;
      const options = { input, cwd: root, encoding: "utf8", env: { ...process.env, FORCE_COLOR: "0" } };
      assert.equal(execFileSync(process.execPath, ["--input-type=module"], options).trimEnd(), output);
    });
  }
}
