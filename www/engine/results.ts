// What the engine's worker is asked, and what it answers.

import type { ModuleName } from "../../js/wire/modules";
import type { PartialShape } from "../common/words";
import type { Attachment } from "../document/bundle";
import type { Doc } from "../document/format";
import type { Failure, Term } from "../errors/failure";
import type { BackwardPass } from "../tensors/accounts";
import type { Queries, Subject, TensorRef } from "../tensors/source";
import type { Note } from "../tensors/surprises";
import type { TableEntry } from "./catalog";

export type Language = "Python" | "JavaScript";

/** Stands in for a step's id while a graph's session runs. */
export const SESSION = "session";

export interface Job extends Pick<Doc, "mode" | "steps"> {
  /** Steps that the user stopped, or that the core died in. */
  halted: string[];
  /** Forget earlier results, so that unseeded steps draw new numbers. */
  afresh?: boolean;
}

/** One thing that a step made. A step that returns a list has several. */
export interface Output {
  name: string;
  dtype?: string;
  /** In a graph, the static shape. */
  shape?: PartialShape;
  isVariable?: boolean;
  /** The class of an object that is neither a tensor nor a variable. */
  className?: string;
  /** For what has no values to show. */
  text?: string;
  facts?: Subject["facts"];
  subject?: Subject;
  /** The first few cells. */
  preview?: string[][];
}

/** A tensor that a step names directly in one of its fields. */
export interface Operand {
  parameter: string;
  name: string;
  dtype: string;
  shape: PartialShape;
}

export interface StepResult {
  id: string;
  /** Whether the call itself ran. In a graph, a step that ran can still fail when it is fed. */
  ran: boolean;
  /** Why it did not run or has no value, where that is no error of TensorFlow's. */
  status?: string;
  failure?: Failure;
  /** The failure came from the session's run, and not from building the graph. */
  failedWhenFed?: boolean;
  outputs: Output[];
  operands: Operand[];
  /** For a step that failed: each tensor in its fields, named or typed in place. */
  terms?: Term[];
  notes: Note[];
  /** For a step that asks for gradients. */
  backward?: BackwardPass<TensorRef>;
  code?: Record<Language, string>;
  /** The ids of the steps that it uses. */
  inputs: string[];
  /** How many `with` blocks it lies in. */
  depth: number;
}

/** A step that failed in a trial, or could not run. */
export type Setback = Pick<StepResult, "id" | "failure" | "failedWhenFed" | "operands">;

/** A piece of an exported program that stands alone: a notebook's cell. */
export interface Passage {
  note?: string;
  code: string;
}

/** The opened data of a step, as a file that Python reads. */
export interface DataFile {
  step: string;
  extension: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** What a run tells while it lasts. */
export interface Progress {
  onStep(id: string): void;
  /** A step's values or error, ahead of its notes and code, in case a later step is slow. */
  onResult(result: StepResult): void;
}

export interface EngineCalls extends Queries {
  start(wasm: BufferSource): Promise<TableEntry[]>;
  provide(module: ModuleName, wasm: BufferSource): void;
  /** Holds these files' data, and of the data held before only what `keep` names. */
  attach(added: Map<string, Attachment>, keep: string[]): void;
  run(job: Job): StepResult[];
  /** Runs what the last step needs, apart from the results that are shown. */
  attempt(job: Job): Setback[];
  /** The steps that ran last, as a program. `files` names, by step, the data files that Python is to read. */
  program(language: Language, files?: Map<string, string>): Passage[];
  dataFiles(): DataFile[];
}

export type Request = { id: number; name: keyof EngineCalls; args: unknown[] };

export type Reply =
  | { id: number; answer: unknown }
  | { id: number; refusal: string }
  | { fatal: string; during?: Request["name"] }
  | { running: string }
  | { early: StepResult };
