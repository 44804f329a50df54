import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inRoot, root } from "../../tools/lib/paths.js";
import { createProject, example } from "./project.js";

test("the last commit installs from a git URL", () => {
  // npm builds in a new folder each time. This one keeps the compiled dependencies. A dev core takes the same
  // path in far less time, and the tarball's tests run the release.
  const env = { CARGO_TARGET_DIR: inRoot("target/from-git"), TENSORPAD_BUILD: "dev" };
  assert.equal(createProject(`git+${pathToFileURL(root)}`, env).node("main.js"), example.output);
});
