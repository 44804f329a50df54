// A step that has been run, with the core's objects that it holds.
import { call, Handle, TensorpadError } from "../../js/wire/index";
import type { PartialShape } from "../common/words";
import { failureOf } from "../errors/failure";
import type { BackwardPass } from "../tensors/accounts";
import type { Subject, TensorRef } from "../tensors/source";
import { Arena } from "../tensors/worker/arena";
import { actionOf } from "./catalog";
import type { Planned } from "./plan";
import type { StepResult } from "./results";

/** A tensor or a variable, as it was when the step met it. */
export interface Item {
  name: string;
  handle: Handle;
  dtype: string;
  shape: PartialShape;
  /** Its values: at once in eager mode, and after the session's run in a graph. */
  tensor?: Handle;
  /** What the inspector is to know beyond the values. */
  about?: Partial<Subject>;
}

/** What a step made that is neither a tensor nor a variable. */
export interface Other {
  name: string;
  text: string;
  className?: string;
  /** For a ragged or a sparse tensor. */
  composite?: { kind: "ragged" | "sparse"; shape: PartialShape; values: Item; parts: Item[] };
}

/** The tensors that the inspector may ask about. */
export const inspectable = new Map<number, Handle>();
let lastId = 0;

export const isTensorLike = (value: unknown): value is Handle =>
  value instanceof Handle && /^(EagerTensor|SymbolicTensor|Variable)$/.test(value.className);

export const classOf = ({ className }: Handle): string => className.replace(/^(Eager|Symbolic)/, "");

export class Outcome {
  readonly arena = new Arena();
  readonly result: StepResult;
  value: unknown;
  /** What it made: tensors, and anything else with its text. */
  made: (Item | Other)[] = [];
  /** Further tensors that its pictures show. Exported programs know nothing of them. */
  readonly parts: Item[] = [];
  backward?: BackwardPass<Item>;
  /** By parameter. */
  readonly operands = new Map<string, Item>();
  /** It depends on no state, so it holds for as long as it and its inputs are not edited. */
  lasting = false;
  private readonly references = new Map<Handle, TensorRef>();

  constructor(
    public planned: Planned,
    readonly signature: string,
  ) {
    const inputs = [...planned.inputs.values()].map(({ step }) => step.id);
    const depth = planned.blocks.length;
    this.result = { id: planned.step.id, ran: false, outputs: [], operands: [], notes: [], inputs, depth };
  }

  get items(): Item[] {
    return this.made.filter((made) => "handle" in made);
  }

  itemOf(name: string, handle: Handle, eager: boolean): Item {
    const dtype = call(`${classOf(handle)}.dtype`, handle) as string;
    const shape = call(`${classOf(handle)}.shape`, handle) as PartialShape;
    if (!eager || dtype === "resource") return { name, handle, dtype, shape };
    const tensor =
      handle.className === "Variable"
        ? unlessRefused(() => this.arena.call("Variable.read_value", handle))
        : handle;
    return { name, handle, dtype, shape, tensor };
  }

  /** Adds a tensor to the parts. */
  keep(handle: Handle): Item {
    const item = this.itemOf("", handle, handle.className === "EagerTensor");
    this.parts.push(item);
    return item;
  }

  otherOf(name: string, value: unknown, text: string): Other {
    if (!(value instanceof Handle)) return { name, text };
    const { className } = value;
    if (!/^(Ragged|Sparse)Tensor$/.test(className)) return { name, text, className };
    const kind = className === "RaggedTensor" ? "ragged" : "sparse";
    const parts = this.arena.call<Handle[]>("Composite.tensors", value).map((part) => this.keep(part));
    const [values] = parts.splice(kind === "ragged" ? 0 : 1, 1);
    const shape = call(`${className}.shape`, value) as PartialShape;
    return { name, text, className, composite: { kind, shape, values, parts } };
  }

  refer(tensor: Handle): TensorRef {
    const reference = this.references.get(tensor) ?? {
      id: ++lastId,
      dtype: call("Tensor.dtype", tensor) as string,
      shape: call("Tensor.shape", tensor) as number[],
    };
    this.references.set(tensor, reference);
    inspectable.set(reference.id, tensor);
    return reference;
  }

  /** Records one of TensorFlow's errors. Anything else is a fault of ours, and goes on up. */
  fail(error: unknown): void {
    if (!(error instanceof TensorpadError)) throw error;
    this.result.failure = failureOf(error);
  }

  release(): void {
    for (const { id } of this.references.values()) inspectable.delete(id);
    this.arena.release();
  }
}

export const createsVariable = ({ planned, value }: Outcome): boolean =>
  value instanceof Handle &&
  value.className === "Variable" &&
  /^(Variable|get_variable)$/.test(actionOf(planned.entry.name));

/** For extras that are simply left out where the core refuses them. */
export function unlessRefused<T>(body: () => T): T | undefined {
  try {
    return body();
  } catch (error) {
    if (error instanceof TensorpadError) return undefined;
    throw error;
  }
}
