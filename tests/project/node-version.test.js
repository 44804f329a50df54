import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { isSupported } from "../../tools/lib/node-version.js";
import { inRoot } from "../../tools/lib/paths.js";

test("only the versions of Node that work are accepted", () => {
  const versions = ["18.20.8", "20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "24.0.0"];
  assert.deepEqual(versions.filter(isSupported), ["20.19.0", "22.12.0", "24.0.0"]);
});

test("a command refuses another Node, and says which to install", () => {
  const pretend =
    'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "22.11.0" })';
  const args = ["--import", pretend, inRoot("tools/build.js"), "no-such-target"];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /this is Node 22\.11\.0\. Install Node 22\.12 or later/);
});
