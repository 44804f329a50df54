// Gives a graph's steps their values, from one session run with the placeholders' feeds.
import { type Handle, Source } from "../../js/wire/index";
import { listed } from "../common/words";
import { isFed, PLACEHOLDER, RUN } from "./catalog";
import type { Item, Outcome } from "./outcome";

const fetchable = (outcome: Outcome): Item[] =>
  outcome.items.filter((item) => !item.tensor && item.dtype !== "resource");

const fedAmong = (outcomes: Outcome[]): Outcome[] => outcomes.filter(({ planned }) => isFed(planned.step));

/** A new session each time, so that a failed attempt advances no seed and changes no variable. */
function fetch(outcomes: Outcome[], fed: Outcome[]): Handle[] {
  const { arena } = outcomes[0];
  const feeds = new Map(fed.map(({ value, planned }) => [value, new Source(planned.step.feed ?? "")]));
  const session = arena.call("compat.v1.Session");
  arena.call(RUN, session, arena.call("compat.v1.global_variables_initializer"), feeds);
  const fetches = outcomes.flatMap(fetchable).map(({ handle }) => handle);
  return arena.call<Handle[]>(RUN, session, fetches, feeds);
}

/** The steps that can have a value. `admit` is asked about each one whose inputs can. */
function survivors(outcomes: Outcome[], admit: (outcome: Outcome, fed: Outcome[]) => boolean): Outcome[] {
  const lacking = new Map<string, string[]>();
  const admitted: Outcome[] = [];
  for (const outcome of outcomes) {
    const { result, planned } = outcome;
    if (!result.ran || planned.entry.name === RUN) continue;
    const causes = [...new Set(result.inputs.flatMap((input) => lacking.get(input) ?? []))];
    if (causes.length > 0 && !isFed(planned.step)) {
      lacking.set(result.id, causes);
      if (fetchable(outcome).length > 0) result.status = `No values until ${listed(causes)} has some.`;
    } else if (planned.entry.name === PLACEHOLDER && !isFed(planned.step)) {
      lacking.set(result.id, [`\`${planned.step.name}\``]);
      result.status = "A placeholder has no values of its own. Type some in `feed`.";
    } else if (fetchable(outcome).length > 0) {
      if (admit(outcome, fedAmong([...admitted, outcome]))) admitted.push(outcome);
      else lacking.set(result.id, [`\`${fetchable(outcome)[0].name}\``]);
    }
  }
  return admitted;
}

export function feedGraph(outcomes: Outcome[]): void {
  const tryAlone = (outcome: Outcome, fed: Outcome[]): boolean => {
    try {
      fetch([outcome], fed);
      return true;
    } catch (error) {
      outcome.fail(error);
      outcome.result.failedWhenFed = true;
      return false;
    }
  };
  // A failed run does not say which step is to blame, so the steps are then tried one by one.
  for (const admit of [() => true, tryAlone]) {
    const admitted = survivors(outcomes, admit);
    if (admitted.length === 0) return;
    try {
      const values = fetch(admitted, fedAmong(admitted));
      const byIdentity = new Map(
        admitted.flatMap(fetchable).map(({ handle }, at) => [handle.identity, values[at]]),
      );
      for (const item of outcomes.flatMap((outcome) => [...outcome.items, ...outcome.operands.values()])) {
        item.tensor ??= byIdentity.get(item.handle.identity);
      }
      return;
    } catch (error) {
      if (admit === tryAlone) admitted.at(-1)?.fail(error);
    }
  }
}
