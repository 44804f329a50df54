import { InputError } from "../common/problems";
import type { Bundle } from "../document/bundle";
import { newDocument } from "../document/format";
import { composites } from "./composites";
import { DIGITS } from "./digits";
import type { Lesson } from "./lesson";
import { backpropagation, convolution } from "./networks";
import { broadcasting, sessions, setShape } from "./shapes";
import { gradients, handles, seeds, variables } from "./state";
import { casting, dtypes, filled, ranks } from "./tensors";

export const LESSONS: Lesson[] = [
  ranks,
  dtypes,
  filled,
  casting,
  variables,
  handles,
  setShape,
  sessions,
  seeds,
  broadcasting,
  gradients,
  backpropagation,
  convolution,
  composites,
];

/** A lesson is an ordinary document. Its id only tells the page which exercise to check. */
export function lessonBundle(id: string): Bundle {
  if (id === DIGITS.lesson) return { doc: newDocument(DIGITS), attachments: new Map() };
  const lesson = LESSONS.find((candidate) => candidate.id === id);
  if (!lesson) throw new InputError("There is no such lesson.");
  const { title, mode, steps, files } = lesson;
  return { doc: newDocument({ title, mode, steps, lesson: id }), attachments: files?.() ?? new Map() };
}
