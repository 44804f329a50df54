// Lessons on shapes, known and unknown.
import { sizeOf } from "../tensors/layout";
import { areNear, demand } from "./answers";
import type { Lesson } from "./lesson";

const TWELVE = "[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]";

export const setShape: Lesson = {
  id: "set-shape",
  title: "set_shape against reshape",
  summary: "One states a shape, and the other makes a new tensor.",
  mode: "graph",
  steps: [
    {
      note: "This tensor is known to have 3 rows of 4.",
      name: "x",
      op: "compat.v1.placeholder",
      args: { dtype: "int32", shape: "[3, 4]" },
      feed: TWELVE,
    },
    {
      note: "`set_shape` says what the shape already is. Saying [2, 6] contradicts what is known.",
      op: "Tensor.set_shape",
      args: { self: "x", shape: "[2, 6]" },
    },
    {
      note: "`reshape` makes a new tensor, and deals the same 12 values into it in reading order.",
      name: "wide",
      op: "reshape",
      args: { tensor: "x", shape: "[2, 6]" },
      view: "Moves",
    },
    {
      note: "What `set_shape` is for: filling in a size that TensorFlow cannot know.",
      name: "rows",
      op: "compat.v1.placeholder",
      args: { dtype: "int32", shape: "[None, 4]" },
      feed: TWELVE,
    },
    { op: "Tensor.set_shape", args: { self: "rows", shape: "[3, None]" } },
    { name: "answer", op: "reshape", args: { tensor: "x", shape: "[12]" } },
  ],
  exercise: {
    task: "Reshape `x` into pairs: rows of 2. A size of -1 lets TensorFlow count the rows.",
    async check(work) {
      work.demandOrigin("answer", ["reshape"], "x");
      await work.demandValues("answer", [sizeOf(work.tensor("x").shape) / 2, 2], await work.values("x"));
    },
    solution: { answer: { shape: "[-1, 2]" } },
  },
};

export const sessions: Lesson = {
  id: "sessions",
  title: "Placeholders and sessions",
  summary: "Plan the computation first, and feed it data later.",
  mode: "graph",
  steps: [
    {
      note: "A placeholder is a hole in the graph. None leaves the number of rows open.",
      name: "x",
      op: "compat.v1.placeholder",
      args: { dtype: "float32", shape: "[None, 2]" },
      feed: "[[1, 2], [3, 4]]",
    },
    {
      note: "Nothing is computed yet. TensorFlow only works out as much of each shape as it can.",
      name: "doubled",
      op: "multiply",
      args: { x: "x", y: "2.0" },
    },
    { name: "sums", op: "reduce_sum", args: { input_tensor: "doubled", axis: "1" } },
    {
      note: "A session runs the graph. Each run may feed other data, of any shape that fits.",
      name: "first",
      op: "Session.run",
      args: { fetches: "sums", feed_dict: "{x: [[1, 1], [2, 2], [3, 3]]}" },
    },
    {
      note: "A run remembers nothing of the last one's feeds.",
      name: "forgotten",
      op: "Session.run",
      args: { fetches: "sums", feed_dict: "" },
    },
    { name: "answer", op: "Session.run", args: { fetches: "sums", feed_dict: "{x: [[0, 0]]}" } },
  ],
  exercise: {
    task: "Feed `x` so that `answer` is [10, 20].",
    async check(work) {
      work.demandOrigin("answer", ["run"], "sums");
      demand(
        !/\b(sums|doubled)\s*:/.test(work.step("answer").args.feed_dict ?? ""),
        "`answer` should feed `x` alone.",
      );
      await work.demandValues("answer", [2], [10, 20]);
    },
    solution: { answer: { feed_dict: "{x: [[2, 3], [4, 6]]}" } },
  },
};

export const broadcasting: Lesson = {
  id: "broadcasting",
  title: "Broadcasting",
  summary: "How tensors of different shapes meet.",
  steps: [
    {
      name: "table",
      op: "constant",
      args: { value: "[[1, 2, 3], [4, 5, 6]]" },
      note: "Shapes are lined up from the right. A size of 1, or a missing axis, stretches to match the other.",
    },
    { name: "row", op: "constant", args: { value: "[10, 20, 30]" } },
    {
      note: "[2, 3] and [3]: the row is used once for each row of the table.",
      name: "shifted",
      op: "add",
      args: { x: "table", y: "row" },
      view: "Moves",
    },
    { name: "pair", op: "constant", args: { value: "[100, 200]" } },
    {
      note: "[2, 3] and [2] do not fit, although both have a 2, because lining up starts at the right.",
      name: "clash",
      op: "add",
      args: { x: "table", y: "pair" },
    },
    {
      note: "A column and a row both stretch. That is handy for a times table, and a classic bug in a loss.",
      name: "grid",
      op: "multiply",
      args: { x: "[[1], [2], [3]]", y: "row" },
      view: "Moves",
    },
    { name: "column", op: "reshape", args: { tensor: "pair", shape: "[1, 2]" } },
    { name: "answer", op: "add", args: { x: "table", y: "column" } },
  ],
  exercise: {
    task: "Give `column` the shape that adds 100 to the first row of `table` and 200 to the second.",
    async check(work) {
      work.demandOrigin("answer", ["add"], "table", "column");
      const { shape } = work.tensor("table");
      work.demandShape("answer", shape);
      const [table, pair] = [await work.values("table"), await work.values("pair")];
      const wanted = table.map((value, at) => value + pair[Math.floor(at / (table.length / shape[0]))]);
      demand(
        areNear(await work.values("answer"), wanted),
        "`answer` does not add one value of `pair` to each row.",
      );
    },
    solution: { column: { shape: "[2, 1]" } },
  },
};
