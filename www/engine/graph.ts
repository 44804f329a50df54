// Gives a graph's steps their values, from one session run with the placeholders' feeds.
import { call, type Handle, Source, TensorpadError } from "../../js/wire/index";
import { listed } from "../common/words";
import { knownProduct } from "../errors/explain";
import { actionOf, isFed, PLACEHOLDER, RUN } from "./catalog";
import { type Item, type Outcome, unlessRefused } from "./outcome";

/** A step that makes more cells than this may be slow, or feed one that is. */
const LARGE = 1 << 18;

const fetchable = (outcome: Outcome): Item[] =>
  outcome.items.filter((item) => !item.tensor && item.dtype !== "resource");

const fedAmong = (outcomes: Outcome[]): Outcome[] => outcomes.filter(({ planned }) => isFed(planned.step));

/** A new session each time, so that a failed attempt advances no seed and changes no variable. */
function fetch(outcomes: Outcome[], fed: Outcome[], items = outcomes.flatMap(fetchable)): Handle[] {
  const { arena } = outcomes[0];
  const feeds = new Map(fed.map(({ value, planned }) => [value, new Source(planned.step.feed ?? "")]));
  const session = arena.call("compat.v1.Session");
  arena.call(RUN, session, arena.call("compat.v1.global_variables_initializer"), feeds);
  arena.call(RUN, session, arena.call("compat.v1.tables_initializer"), feeds);
  const fetches = items.map(({ handle }) => handle);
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
      if (fetchable(outcome).length > 0 && !result.failure)
        result.status = `No values until ${listed(causes)} has some.`;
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

/** `set_shape` changes the placeholder itself, so a feed that it rules out is refused in the placeholder's name. */
function stepThatRefuses(placeholder: Outcome, error: unknown, outcomes: Outcome[]): Outcome | undefined {
  const fault = error instanceof TensorpadError && error.fault;
  if (!fault || !("right" in fault) || !isFed(placeholder.planned.step)) return undefined;
  const [own] = placeholder.items;
  const fits = ({ shape }: Item): unknown => call("TensorShape.is_compatible_with", shape, fault.right);
  if (!fits(own)) return undefined;
  return outcomes.find(
    ({ planned, items: [item] }) =>
      actionOf(planned.entry.name) === "set_shape" &&
      item?.handle.identity === own.handle.identity &&
      !fits(item),
  );
}

/** The steps above the first large one, and none if no step is large. */
export function stepsBeforeLargeWork(outcomes: Outcome[]): Outcome[] {
  const first = outcomes.findIndex(({ items }) => items.some(({ shape }) => knownProduct(shape) > LARGE));
  return outcomes.slice(0, Math.max(0, first));
}

/** Gives these steps values from a run of their own, for as long as `look` lasts. */
export function withFedValues(outcomes: Outcome[], look: () => void): void {
  const admitted = survivors(outcomes, () => true);
  const values = admitted.length > 0 && unlessRefused(() => fetch(admitted, fedAmong(admitted)));
  if (!values) return;
  const items = admitted.flatMap(fetchable);
  for (const [at, item] of items.entries()) item.tensor = values[at];
  look();
  for (const item of items) item.tensor = undefined;
}

function giveValues(outcomes: Outcome[], items: Item[], values: Handle[]): void {
  const byIdentity = new Map(items.map(({ handle }, at) => [handle.identity, values[at]]));
  for (const outcome of outcomes) {
    for (const item of [...outcome.items, ...outcome.parts, ...outcome.operands.values()])
      item.tensor ??= byIdentity.get(item.handle.identity);
  }
}

/** What the pictures show comes from the same run as the steps' values, or not at all. */
function feedWithParts(outcomes: Outcome[]): boolean {
  const parts = outcomes.flatMap((outcome) => outcome.parts).filter(({ tensor }) => !tensor);
  if (parts.length === 0) return false;
  const admitted = survivors(outcomes, () => true);
  const items = [...admitted.flatMap(fetchable), ...parts];
  const values = unlessRefused(() => fetch(outcomes, fedAmong(admitted), items));
  if (values) giveValues(outcomes, items, values);
  return !!values;
}

export function feedGraph(outcomes: Outcome[]): void {
  if (feedWithParts(outcomes)) return;
  const tryAlone = (outcome: Outcome, fed: Outcome[]): boolean => {
    try {
      fetch([outcome], fed);
      return true;
    } catch (error) {
      const culprit = stepThatRefuses(outcome, error, outcomes) ?? outcome;
      culprit.fail(error);
      culprit.result.failedWhenFed = true;
      if (culprit !== outcome)
        outcome.result.status = "No values, since a later `set_shape` rules out its feed.";
      return false;
    }
  };
  // A failed run does not say which step is to blame, so the steps are then tried one by one.
  for (const admit of [() => true, tryAlone]) {
    const admitted = survivors(outcomes, admit);
    if (admitted.length === 0) return;
    try {
      giveValues(outcomes, admitted.flatMap(fetchable), fetch(admitted, fedAmong(admitted)));
      return;
    } catch (error) {
      if (admit === tryAlone) admitted.at(-1)?.fail(error);
    }
  }
}
