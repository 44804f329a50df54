// ROUNDS=50 makes this an hour's work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { call } from "../../js/wire/index.ts";
import { inspectable } from "../../www/engine/outcome.ts";
import { LESSONS, lessonBundle } from "../../www/lessons/index.ts";
import { useBrowser } from "./helpers/browser.js";
import { withCoresWatched } from "./helpers/cores.js";
import { runBundle } from "./helpers/engine.js";
import { openNotebook } from "./helpers/notebook-cells.js";
import { notebookMemory, notebookRound, workbenchMemory, workbenchRound } from "./helpers/rounds.js";

const shared = useBrowser();
const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** The first round loads every view. */
const WARM_UP = 2;

/** What may come and go, and what a round may add for good: Undo's record, and a traceback's lines. */
const ALLOWED = {
  heap: [1_500_000, 20_000],
  nodes: [60, 0],
  listeners: [10, 0],
  wasm: [1 << 20, 0],
  handles: [0, 0],
  pythonObjects: [200, 45],
};

async function assertFlat(t, page, round, measure) {
  for (let number = 0; number < WARM_UP; number++) await round(page, number);
  const before = await measure(page);
  for (let number = 0; number < ROUNDS; number++) await round(page, WARM_UP + number);
  const after = await measure(page);
  const changes = Object.keys(before).map((key) => `${key} ${before[key]} → ${after[key]}`);
  t.diagnostic(changes.join(", "));
  const grown = Object.keys(before).filter(
    (key) => after[key] - before[key] > ALLOWED[key][0] + ROUNDS * ALLOWED[key][1],
  );
  assert.deepEqual(grown, [], changes.join(", "));
}

test("the Workbench's memory is flat over many edits", async (t) => {
  const page = await shared.visit(t, "", { prepare: withCoresWatched });
  await assertFlat(t, page, workbenchRound, workbenchMemory);
});

test("the notebook's memory is flat over many runs", async (t) => {
  const page = await openNotebook(await shared.visit(t, "", { prepare: withCoresWatched }));
  await assertFlat(t, page, notebookRound, notebookMemory);
});

test("the engine holds nothing of the documents that it ran before", (t) => {
  const heldAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) for (const { id } of LESSONS) runBundle(lessonBundle(id));
    runBundle({ doc: { mode: "eager", steps: [] } });
    return { ...call("core.memory"), inspectable: inspectable.size };
  };
  const [before, after] = [heldAfter(2), heldAfter(ROUNDS)];
  t.diagnostic(JSON.stringify(after));
  assert.deepEqual(after, { tensors: 0, variables: 0, bytes: before.bytes, inspectable: 0 });
});
