import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../tools/lib/paths.js";
import { prepare, runCases } from "../../tools/python/run-cases.js";

const textOf = (path) => readFileSync(inRoot(path), "utf8");
const examplesIn = (path) => [...textOf(path).matchAll(/^```python\n(.*?)^```/gms)].map(([, code]) => code);

/** The cells of a transcript, each with the answer that follows it. */
function exchangesIn(transcript) {
  return transcript
    .split(/^>>> /m)
    .slice(1)
    .map((part) => {
      const [, source, answer] = part.match(/^(.*\n(?:\.\.\. .*\n)*)([\s\S]*)$/);
      return { cell: source.replace(/^\.\.\. /gm, ""), answer: answer.trim() };
    });
}

test("the module answers as its manual shows", async () => {
  const exchanges = ["docs/python.md", "docs/datasets.md"].flatMap(examplesIn).flatMap(exchangesIn);
  assert.ok(exchanges.some(({ answer }) => answer));
  await prepare();
  const [{ results }] = await runCases([{ id: "manual", cells: exchanges.map(({ cell }) => cell) }]);
  assert.deepEqual(
    results.map(({ stdout, value, error }) => error ?? value ?? stdout.trim()),
    exchanges.map(({ answer }) => answer),
  );
});

test("the example of a case is one that is recorded", () => {
  const [example] = examplesIn("docs/conformance.md");
  assert.ok(textOf("tests/conformance/cases/pitfalls.cases").includes(example.slice(example.indexOf("###"))));
});
