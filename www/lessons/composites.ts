// Lessons on tensors that are made of other tensors.
import { areNear, demand } from "./answers";
import type { Lesson } from "./lesson";

export const composites: Lesson = {
  id: "ragged-sparse",
  title: "Ragged and sparse tensors",
  summary: "Rows of different lengths, and grids that are mostly empty.",
  steps: [
    {
      note: "The rows of a ragged tensor may differ in length. It keeps all values in one list, and its row splits say where each row starts and ends.",
      name: "rows",
      op: "ragged.constant",
      args: { pylist: "[[3, 1, 4], [], [1, 5], [9]]" },
    },
    {
      note: "Most functions take it as it is, and each row counts only its own values.",
      name: "sums",
      op: "reduce_sum",
      args: { input_tensor: "rows", axis: "1" },
    },
    {
      note: "To be an ordinary tensor, its short rows must be filled up.",
      name: "filled",
      op: "RaggedTensor.to_tensor",
      args: { self: "rows" },
    },
    {
      note: "A sparse tensor has a full grid's shape, but stores only some cells: an index and a value for each.",
      name: "sparse",
      op: "SparseTensor",
      args: { indices: "[[0, 1], [2, 3]]", values: "[7, 5]", dense_shape: "[3, 4]" },
    },
    {
      note: "The cells that it does not store become zeros.",
      name: "dense",
      op: "sparse.to_dense",
      args: { sp_input: "sparse" },
    },
    {
      note: "Row splits start at 0, and end at the number of values.",
      name: "answer",
      op: "RaggedTensor.from_row_splits",
      args: { values: "[1, 2, 3, 4, 5]", row_splits: "[0, 5]" },
    },
  ],
  exercise: {
    task: "Change the row splits of `answer`, so that it is [[1, 2], [], [3, 4, 5]].",
    async check(work) {
      await work.demandValues("answer", [5], [1, 2, 3, 4, 5]);
      const composite = work.shownBy(work.step("answer"))?.composite;
      demand(composite?.kind === "ragged" && composite.parts.length === 1, "`answer` should be ragged rows.");
      const splits = await work.valuesIn(composite.parts[0]);
      const lengths = splits.slice(1).map((end, row) => end - splits[row]);
      demand(
        areNear(lengths, [2, 0, 3]),
        `The lengths of the rows of \`answer\` are [${lengths.join(", ")}].`,
      );
    },
    solution: { answer: { row_splits: "[0, 2, 2, 5]" } },
  },
};
