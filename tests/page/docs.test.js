import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeLink } from "../../www/document/link.ts";
import { examplesIn } from "../package/examples.js";
import { numbersOf, runBundle } from "./engine.js";

test("the format's example document runs, from a link that the format's example code makes", async () => {
  const [[document], [script]] = ["json", "js"].map((language) =>
    examplesIn("docs/document-format.md", language),
  );
  const module = `data:text/javascript,${encodeURIComponent(`${script.code}export { fragmentOf };`)}`;
  const { fragmentOf } = await import(module);
  const bundle = await decodeLink(fragmentOf(JSON.parse(document.code)).replace("#doc=", ""));
  assert.deepEqual(numbersOf(runBundle(bundle).at(-1)), [0.5, 1, 1.5, 2]);
});
