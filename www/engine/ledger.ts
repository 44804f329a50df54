// Follows each variable through a run: the steps that stand for it, and the values that it held.
import { call, type Handle } from "../../js/wire/index";
import { listed } from "../common/words";
import type { Subject } from "../tensors/source";
import { plainWord } from "./arguments";
import { actionOf } from "./catalog";
import { type Item, type Outcome, unlessRefused } from "./outcome";
import { argumentOf } from "./plan";

interface Account {
  /** The steps that made the variable, or a handle to it. */
  names: string[];
  history: NonNullable<Subject["history"]>;
  /** Set for a variable that handles reach. */
  shared?: { dtype: string; outcomes: Outcome[] };
  lastWrittenThrough?: string;
}

const WRITES = /assign|scatter/i;
const code = (name: string): string => `\`${name}\``;

export class Ledger {
  private readonly byStep = new Map<string, Account>();
  private readonly byAddress = new Map<string, Account>();

  record(outcome: Outcome, eager: boolean): void {
    const { step, entry, args, inputs } = outcome.planned;
    const action = actionOf(entry.name);
    const target = args[0]?.expression.kind === "reference" ? args[0].expression.name : "";
    const account = this.byStep.get(inputs.get(target)?.step.id ?? "");
    const [item] = outcome.items;

    if (action === "VarHandleOp") this.addHandle(outcome, item);
    else if (item?.handle.className === "Variable") {
      const own = account ?? { names: [item.name], history: [] };
      this.byStep.set(step.id, own);
      if (item.tensor && (!account || WRITES.test(action))) {
        own.history.push({
          label: account ? code(action) : "initial value",
          tensor: outcome.refer(item.tensor),
        });
      }
      item.about = { ...variableFacts(item.handle, eager), ...(eager && { history: own.history }) };
    } else if (account?.shared && eager) this.useHandle(outcome, account, target);
  }

  private addHandle(outcome: Outcome, item: Item): void {
    const { planned, result } = outcome;
    const field = (name: string): string => {
      const { parameter, expression } = argumentOf(planned, name) ?? {};
      if (!parameter || expression?.kind !== "literal") return "";
      return plainWord(parameter, expression.text) ?? expression.text.trim().replace(/^(["'])(.*)\1$/, "$2");
    };
    const [container, sharedName] = [field("container") || "localhost", field("shared_name")];
    const address = JSON.stringify([container, sharedName]);
    const account = this.byAddress.get(address) ?? {
      names: [],
      history: [],
      shared: { dtype: field("dtype"), outcomes: [] },
    };
    this.byAddress.set(address, account);
    this.byStep.set(planned.step.id, account);
    if (account.names.length > 0) {
      result.notes.push({
        text: `${code(item.name)} has the same container and shared name as ${listed(account.names.map(code))}, so they are one variable.`,
        view: "History",
      });
    }
    account.names.push(item.name);
    account.shared?.outcomes.push(outcome);
    item.about = {
      facts: [
        ["container", container],
        ["shared name", sharedName || "none"],
      ],
      history: account.history,
    };
    for (const other of account.shared?.outcomes ?? []) {
      const about = other.items[0].about as Required<Subject>;
      about.facts[2] = ["handles to this variable", account.names.join(", ")];
    }
    item.tensor = account.shared?.outcomes[0].items[0].tensor;
  }

  private useHandle(outcome: Outcome, account: Account, through: string): void {
    const { planned, result, arena } = outcome;
    const { dtype, outcomes } = account.shared as Required<Account>["shared"];
    const action = actionOf(planned.entry.name);
    const [{ handle }] = outcome.operands.values();
    if (action === "ReadVariableOp" && account.lastWrittenThrough && account.lastWrittenThrough !== through) {
      outcome.items[0].about = { history: account.history };
      result.notes.push({
        text: `This value was written through ${code(account.lastWrittenThrough)}, which is a handle to the same variable as ${code(through)}.`,
        view: "History",
      });
    }
    const tensor =
      WRITES.test(action) && unlessRefused(() => arena.call("raw_ops.ReadVariableOp", handle, dtype));
    if (!tensor) return;
    account.history.push({
      label: `${code(action)} through ${code(through)}`,
      tensor: outcome.refer(tensor),
    });
    account.lastWrittenThrough = through;
    // A handle's own step shows the variable as it ends up.
    for (const owner of outcomes) owner.items[0].tensor = tensor;
    outcome.made = [{ ...outcome.itemOf(through, tensor, true), about: { history: account.history } }];
    const others = account.names.filter((name) => name !== through);
    if (others.length > 0) {
      result.notes.push({
        text: `This also changes what ${listed(others.map(code))} reads.`,
        view: "History",
      });
    }
  }
}

function variableFacts(variable: Handle, eager: boolean): Partial<Subject> {
  const property = (name: string): unknown => unlessRefused(() => call(`Variable.${name}`, variable));
  const name = String(property("name"));
  return {
    printed: call("core.repr", variable) as string,
    facts: [
      ["name", name],
      ["trainable", property("trainable") ? "True" : "False"],
      ["container", eager ? "Anonymous" : "localhost"],
      ["shared name", name.replace(/:\d+$/, "")],
      ["device", String(property("device") || "chosen by the session")],
    ],
  };
}
