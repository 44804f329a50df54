import assert from "node:assert/strict";
import { test } from "node:test";
import { tryInput } from "./fuzz/round.js";
import { TARGETS } from "./fuzz/targets.js";

const INPUTS = 250;

for (const [name, target] of Object.entries(TARGETS)) {
  test(`changed input is read whole or refused clearly: ${name}`, async () => {
    const outcomes = [];
    for (let number = 0; number < INPUTS; number++) outcomes.push((await tryInput(target, number)).outcome);
    const faults = outcomes.flatMap((outcome, number) =>
      outcome instanceof Error ? `${number}: ${outcome}` : [],
    );
    assert.deepEqual(faults, []);
    assert.ok(outcomes.includes("read"), "no input got past the first check");
  });
}
