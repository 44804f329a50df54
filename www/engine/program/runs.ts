// The core runs a graph's nodes in the order of the steps. Within one run TensorFlow promises no order between a
// read and a write, so a program gives each write a run of its own.
import { Handle } from "../../../js/wire/index";
import { isRandom, RUN } from "../catalog";
import { createsVariable, type Outcome } from "../outcome";

const writes = ({ planned: { entry } }: Outcome): boolean =>
  /^(Variable\.|compat\.v1\.)(assign|scatter)/.test(entry.name) ||
  (entry.name.startsWith("Generator.") && entry.form === "method");

const draws = ({ planned: { entry } }: Outcome): boolean =>
  isRandom(entry) || entry.name === "Initializer.call";

const isState = ({ value, items }: Outcome): boolean =>
  (value instanceof Handle && /^(Variable|Generator)$/.test(value.className)) ||
  items.some(({ dtype }) => dtype === "resource");

/** The fetched steps in consecutive runs, parted around each write unless that would change a value. */
export function runsOf(fetched: Outcome[], all: Outcome[]): Outcome[][] {
  const places = new Map(all.map(({ result }, at) => [result.id, at]));
  const inputsOf = ({ result }: Outcome): number[] => result.inputs.map((id) => places.get(id) as number);
  // For each step, the last fetched step whose run would compute it.
  const neededUntil = all.map((outcome, at) => (fetched.includes(outcome) ? at : -1));
  for (const [at, outcome] of [...all.entries()].reverse()) {
    if (createsVariable(outcome) || outcome.planned.entry.name === RUN) neededUntil[at] = -1;
    for (const input of inputsOf(outcome)) neededUntil[input] = Math.max(neededUntil[input], neededUntil[at]);
  }

  const reads = all.map((outcome) => inputsOf(outcome).some((input) => isState(all[input])));
  /** Whether all that a run from here on computes again comes out the same. */
  function canStartAt(start: number): boolean {
    const earlier = all.slice(0, start);
    const lastWrite = earlier.findLastIndex(writes);
    return earlier.every(
      (outcome, at) =>
        neededUntil[at] < start || !(writes(outcome) || draws(outcome) || (reads[at] && at < lastWrite)),
    );
  }

  const runs: Outcome[][] = [];
  for (const [at, outcome] of fetched.entries()) {
    if (at === 0 || ((writes(outcome) || writes(fetched[at - 1])) && canStartAt(all.indexOf(outcome))))
      runs.push([]);
    runs.at(-1)?.push(outcome);
  }
  return runs;
}
