// Each variable's values through a run, from the core's journal, and the steps that stand for it.
import { call, type Handle } from "../../js/wire/index";
import { listed } from "../common/words";
import { sizeOf } from "../tensors/layout";
import type { HistoryEntry, Subject } from "../tensors/source";
import { actionOf } from "./catalog";
import { createsVariable, type Item, type Outcome, unlessRefused } from "./outcome";

const MOST_CHANGED_CELLS = 12;
export const INITIAL_VALUE = "initial value";

interface Address {
  /** Equal for two handles exactly when they are one variable. */
  storage: string;
  container: string;
  /** Null where no other handle can name the variable. */
  name: string | null;
}

interface Account {
  /** The steps that made the variable, or a handle to it. */
  names: string[];
  history: HistoryEntry[];
  value?: Handle;
  lastWrittenThrough?: string;
  handles: Item[];
  /** What shows the variable as it was at some step, and how many values it had held by then. */
  snapshots: { item: Item; age: number }[];
}

const code = (name: string): string => `\`${name}\``;
const isVariable = ({ handle }: Item): boolean => handle.className === "Variable";

const addressOf = (item: Item): Address | undefined =>
  isVariable(item) || item.dtype === "resource"
    ? unlessRefused(() => call("core.storage_of", item.handle) as Address)
    : undefined;

export class Histories {
  private readonly accounts = new Map<string, Account>();

  constructor(private readonly eager: boolean) {}

  private accountOf(storage: string): Account {
    const account = this.accounts.get(storage) ?? { names: [], history: [], handles: [], snapshots: [] };
    this.accounts.set(storage, account);
    return account;
  }

  /** Enters what has been written since the last call as the work of this step. */
  takeWrites(outcome: Outcome, label?: string): void {
    const writes = outcome.arena.call<{ storage: string; value: Handle | null }[]>("core.take_writes");
    const action = code(actionOf(outcome.planned.entry.name));
    for (const { storage, value } of writes) {
      const account = this.accountOf(storage);
      const shown = value ?? account.value;
      if (!shown) continue;
      const operand = [...outcome.operands.values()].find((it) => addressOf(it)?.storage === storage);
      const through = operand && !isVariable(operand) ? operand.name : undefined;
      const isNew = account.history.length === 0 && !operand && this.eager;
      account.history.push({
        step: outcome.result.id,
        label: label ?? (isNew ? INITIAL_VALUE : through ? `${action} through ${code(through)}` : action),
        tensor: outcome.refer(shown),
        ...(value ? { changed: changedCells(account.value, value) } : { isDestroyed: true }),
      });
      account.value = value ?? undefined;
      account.lastWrittenThrough = operand?.name;
      if (value && !isNew && !label) this.explainWrite(outcome, account, value, operand);
    }
  }

  private explainWrite(outcome: Outcome, account: Account, value: Handle, operand?: Item): void {
    const isThroughHandle = operand && !isVariable(operand);
    if (isThroughHandle) {
      const item = outcome.itemOf(operand.name, value, true);
      outcome.made = [item];
      account.snapshots.push({ item, age: account.history.length });
    }
    const others = account.names.filter((name) => name !== operand?.name).map(code);
    if (others.length === 0 || (operand && !isThroughHandle)) return;
    outcome.result.notes.push(
      operand
        ? { text: `This also changes what ${listed(others)} reads.`, view: "History" }
        : { text: `This gives ${listed(others)} a new value.` },
    );
  }

  /** Files the variables and handles that a step gave. */
  meet(outcome: Outcome): void {
    const { planned, result } = outcome;
    const action = actionOf(planned.entry.name);
    for (const item of outcome.items) {
      const address = addressOf(item);
      if (!address) continue;
      const account = this.accountOf(address.storage);
      if (action === "VarHandleOp" && account.names.length > 0) {
        result.notes.push({
          text: `${code(item.name)} has the same container and shared name as ${listed(account.names.map(code))}, so they are one variable.`,
          view: this.eager ? "History" : undefined,
        });
      }
      if (!isVariable(item) || createsVariable(outcome)) account.names.push(item.name);
      if (isVariable(item)) account.snapshots.push({ item, age: account.history.length });
      else account.handles.push(item);
      item.about = isVariable(item) ? variableFacts(item.handle, address) : { facts: addressFacts(address) };
    }
    if (action === "ReadVariableOp" && this.eager) this.explainRead(outcome);
  }

  private explainRead({ operands, items, result }: Outcome): void {
    const [handle] = operands.values();
    const account = this.accounts.get((handle && addressOf(handle)?.storage) ?? "");
    if (!account?.lastWrittenThrough || account.lastWrittenThrough === handle.name) return;
    items[0].about = { history: account.history };
    result.notes.push({
      text: `This value was written through ${code(account.lastWrittenThrough)}, which is the same variable as ${code(handle.name)}.`,
      view: "History",
    });
  }

  /** Adds what is known only once every step has run. */
  finish(): void {
    for (const { names, history, value, handles, snapshots } of this.accounts.values()) {
      for (const item of handles) {
        item.about?.facts?.push(["handles to this variable", names.join(", ")]);
        if (!this.eager) continue;
        // A handle's own step shows the variable as it ends up.
        item.tensor = value;
        item.about = { ...item.about, history };
      }
      for (const { item, age } of history.length > 0 ? snapshots : []) {
        const change = history.find(({ changed }, at) => at >= age && changed?.count !== 0);
        item.about = { ...item.about, history, replacedBy: this.eager ? change?.label : undefined };
      }
    }
  }
}

function changedCells(before: Handle | undefined, after: Handle): HistoryEntry["changed"] {
  if (!before) return undefined;
  // The core refuses to compare values of different shapes, in which every cell is new.
  const count = sizeOf(call("Tensor.shape", after) as number[]);
  const all = { count, first: Array.from({ length: Math.min(count, MOST_CHANGED_CELLS) }, (_, at) => at) };
  return (
    unlessRefused(() => call("core.changed_cells", before, after, MOST_CHANGED_CELLS) as typeof all) ?? all
  );
}

const addressFacts = ({ container, name }: Address): NonNullable<Subject["facts"]> => [
  ["container", container],
  ["shared name", name || "none"],
];

function variableFacts(variable: Handle, address: Address): Partial<Subject> {
  const property = (name: string): unknown => unlessRefused(() => call(`Variable.${name}`, variable));
  return {
    printed: call("core.repr", variable) as string,
    facts: [
      ["name", String(property("name"))],
      ["trainable", property("trainable") ? "True" : "False"],
      ...addressFacts(address),
      ["device", String(property("device") || "chosen by the session")],
    ],
  };
}
