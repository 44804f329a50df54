// Lessons on making tensors and on their dtypes.
import { demand } from "./answers";
import type { Lesson } from "./lesson";
import { video } from "./video";

export const ranks: Lesson = {
  id: "ranks",
  title: "Constants and ranks",
  summary: "From a single number to a video, one axis at a time.",
  files: () => new Map([["video", video()]]),
  steps: [
    {
      note: "A tensor's rank is how many indices it takes to reach one value. A lone number takes none.",
      name: "scalar",
      op: "constant",
      args: { value: "7" },
    },
    {
      note: "Each pair of brackets adds an axis. The shape lists how long each axis is.",
      name: "vector",
      op: "constant",
      args: { value: "[1, 2, 3]" },
    },
    { name: "matrix", op: "constant", args: { value: "[[1, 2, 3], [4, 5, 6]]" } },
    {
      note: "A video has rank 4: frame, row, column and colour. Drag the Frame slider in the inspector to play it.",
      name: "video",
      op: "constant",
      file: { key: "video", name: "ball.npy" },
      view: "Image",
    },
    {
      note: "Picking one frame uses up an axis, and leaves an image of rank 3. Counting starts at 0.",
      name: "frame",
      op: "index",
      args: { tensor: "video", at: "2" },
    },
    { name: "answer", op: "constant", args: { value: "[1, 2, 3, 4]" } },
  ],
  exercise: {
    task: "Add brackets to the value of `answer`, so that it holds 1 to 4 in shape [2, 1, 2].",
    async check(work) {
      work.demandOrigin("answer", ["constant"]);
      await work.demandValues("answer", [2, 1, 2], [1, 2, 3, 4]);
    },
    solution: { answer: { value: "[[[1, 2]], [[3, 4]]]" } },
  },
};

export const dtypes: Lesson = {
  id: "dtypes",
  title: "Dtypes and NumPy",
  summary: "Which type your numbers get, and why two types never mix.",
  steps: [
    {
      note: "All the values of a tensor share one dtype. Whole numbers become int32, where NumPy would choose int64.",
      name: "counts",
      op: "constant",
      args: { value: "[1, 2, 3]", dtype: "" },
    },
    {
      note: "One decimal point makes them all float32. NumPy would keep Python's 64 bits.",
      name: "prices",
      op: "constant",
      args: { value: "[0.1, 2, 3]", dtype: "" },
      view: "Bits",
    },
    {
      note: "A NumPy array keeps its own dtype when it becomes a tensor, so data from NumPy usually arrives as float64, like this.",
      name: "from_numpy",
      op: "constant",
      args: { value: "[0.1, 2, 3]", dtype: "float64" },
    },
    {
      note: "NumPy would widen one side and add. TensorFlow refuses, and leaves the choice to you.",
      name: "total",
      op: "add",
      args: { x: "prices", y: "from_numpy" },
    },
    { name: "big", op: "constant", args: { value: "100000", dtype: "" } },
    { name: "answer", op: "multiply", args: { x: "big", y: "big" } },
  ],
  exercise: {
    task: "`answer` should be 10000000000. Give `big` an integer dtype that has room for it.",
    async check(work) {
      work.demandOrigin("answer", ["multiply", "square", "pow"], "big");
      const { dtype } = work.tensor("answer");
      demand(/^u?int/.test(dtype), `\`answer\` has dtype ${dtype}, which is no integer dtype.`);
      const values = await work.values("answer");
      demand(values.length === 1, "`answer` should be one number.");
      demand(values[0] === 1e10, `\`answer\` is ${values[0]} in ${dtype}.`);
    },
    solution: { big: { dtype: "int64" } },
  },
};

export const filled: Lesson = {
  id: "zeros",
  title: "Zeros, ones and _like",
  summary: "Tensors from a shape alone, or in the image of another.",
  steps: [
    {
      note: "`zeros` and `ones` take a shape, and give float32 unless you ask otherwise.",
      name: "blank",
      op: "zeros",
      args: { shape: "[2, 3]", dtype: "" },
    },
    { note: "For booleans, one is True.", name: "flags", op: "ones", args: { shape: "[4]", dtype: "bool" } },
    { name: "scores", op: "constant", args: { value: "[[7, 8], [9, 10], [11, 12]]" } },
    {
      note: "The `_like` forms take a tensor, and copy its shape and its dtype. Change `scores`, and this follows.",
      name: "cleared",
      op: "zeros_like",
      args: { input: "scores", dtype: "" },
    },
    {
      note: "A common slip: here [2, 3] is a tensor of two values, and not a shape.",
      name: "slip",
      op: "ones_like",
      args: { input: "[2, 3]" },
    },
    { name: "answer", op: "ones_like", args: { input: "blank", dtype: "" } },
  ],
  exercise: {
    task: "Make `answer` a mask for `scores`: the same shape, with every value True.",
    async check(work) {
      work.demandShape("answer", work.tensor("scores").shape);
      const { dtype } = work.tensor("answer");
      demand(dtype === "bool", `\`answer\` has dtype ${dtype}.`);
      demand((await work.values("answer")).every(Boolean), "Not every value of `answer` is True.");
    },
    solution: { answer: { input: "scores", dtype: "bool" } },
  },
};

export const casting: Lesson = {
  id: "casting",
  title: "Casting",
  summary: "What a cast does to each value, without telling you.",
  steps: [
    {
      note: "`cast` never complains. It fits each value into the new dtype as best it can. Put your own numbers here.",
      name: "x",
      op: "constant",
      args: { value: "[0.5, 2.75, 200, 300, 2049, 70000]" },
    },
    {
      note: "float16 keeps about three digits, and ends at 65504.",
      name: "half",
      op: "cast",
      args: { x: "x", dtype: "float16" },
      view: "Changes",
    },
    {
      note: "An integer dtype cuts the fraction off, and does not round.",
      name: "whole",
      op: "cast",
      args: { x: "x", dtype: "int32" },
      view: "Changes",
    },
    {
      note: "uint8 ends at 255, and then starts again from 0.",
      name: "small",
      op: "cast",
      args: { x: "whole", dtype: "uint8" },
      view: "Changes",
    },
    {
      note: "`saturate_cast` stops at the ends of the range instead, which is what pixels need.",
      name: "pixels",
      op: "saturate_cast",
      args: { value: "x", dtype: "uint8" },
      view: "Changes",
    },
    { name: "steps", op: "constant", args: { value: "[-200, 5, 30000]" } },
    { name: "answer", op: "cast", args: { x: "steps", dtype: "int8" } },
  ],
  exercise: {
    task: "Cast `steps` to the smallest integer dtype that changes none of its values.",
    async check(work) {
      work.demandOrigin("answer", ["cast", "saturate_cast"], "steps");
      const [before, after] = [work.tensor("steps"), work.tensor("answer")];
      const [, bits] = after.dtype.match(/^u?int(\d+)$/) ?? [];
      demand(bits, `\`answer\` has dtype ${after.dtype}, which is no integer dtype.`);
      work.demandShape("answer", before.shape);
      const [old, cast] = [await work.valuesIn(before), await work.valuesIn(after)];
      demand(
        old.every((value, at) => value === cast[at]),
        `In ${after.dtype}, \`answer\` changes some of the values.`,
      );
      const half = 2 ** (Number(bits) / 2);
      const fitsFrom = (least: number): boolean =>
        old.every((value) => value >= least && value < least + half);
      demand(
        bits === "8" || !(fitsFrom(0) || fitsFrom(-half / 2)),
        "`answer` keeps every value, but so would a smaller dtype.",
      );
    },
    solution: { answer: { dtype: "int16" } },
  },
};
