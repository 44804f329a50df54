// Lessons on what changes over time: variables, seeds and gradients.
import { actionOf } from "../engine/catalog";
import { areNear, demand } from "./answers";
import type { Lesson } from "./lesson";

const FIRST_DELTA = "[1.0, 1.0]";

export const variables: Lesson = {
  id: "variables",
  title: "Variables",
  summary: "A tensor never changes. A variable does.",
  steps: [
    {
      note: "A variable is a box that holds a tensor. Its History shows each one that it has held.",
      name: "v",
      op: "Variable",
      args: { initial_value: "[1.0, 2.0]" },
      view: "History",
    },
    {
      note: "Reading takes the tensor that is in the box now. Later assignments leave this one alone.",
      name: "before",
      op: "Variable.read_value",
      args: { self: "v" },
    },
    { op: "Variable.assign", args: { self: "v", value: "[5.0, 5.0]" } },
    {
      note: "The values may change, but the shape and the dtype may not.",
      op: "Variable.assign",
      args: { self: "v", value: "[1.0, 2.0, 3.0]" },
    },
    {
      note: "`assign_add` adds to whatever is there.",
      name: "bumped",
      op: "Variable.assign_add",
      args: { self: "v", delta: FIRST_DELTA },
    },
    { name: "answer", op: "Variable.read_value", args: { self: "v" } },
  ],
  exercise: {
    task: "Change the `delta` of `bumped` so that `answer` reads [10, 0].",
    async check(work) {
      work.demandOrigin("answer", ["read_value", "value"], "v");
      await work.demandValues("answer", [2], [10, 0]);
      const bumps = work.step("bumped");
      demand(
        bumps.args.delta !== FIRST_DELTA &&
          work.steps.indexOf(bumps) < work.steps.indexOf(work.step("answer")),
        "`answer` is right, but get there by the `delta` of `bumped`.",
      );
    },
    solution: { bumped: { delta: "[5.0, -5.0]" } },
  },
};

const handle = (shared_name: string) => ({
  op: "raw_ops.VarHandleOp",
  args: { dtype: "float32", shape: "[2]", container: "", shared_name },
});

export const handles: Lesson = {
  id: "handles",
  title: "Variable handles and sharing",
  summary: "Two handles with one name are one variable.",
  steps: [
    {
      note: "A handle is no variable, only its address: a container and a shared name.",
      name: "a",
      ...handle("weights"),
      view: "History",
    },
    {
      note: "A second handle with the same address leads to the same variable.",
      name: "b",
      ...handle("weights"),
    },
    { op: "raw_ops.AssignVariableOp", args: { resource: "a", value: "[1.0, 2.0]" } },
    {
      note: "So what is assigned through `b`…",
      op: "raw_ops.AssignVariableOp",
      args: { resource: "b", value: "[7.0, 8.0]" },
    },
    {
      note: "…is what `a` reads.",
      name: "answer",
      op: "raw_ops.ReadVariableOp",
      args: { resource: "a", dtype: "float32" },
    },
  ],
  exercise: {
    task: "Make `b` a variable of its own, so that `answer` still reads [1, 2].",
    async check(work) {
      work.demandOrigin("answer", ["ReadVariableOp"], "a");
      work.demandOrigin("b", ["VarHandleOp"]);
      await work.demandValues("answer", [2], [1, 2]);
      const names = ["a", "b"].map((name) => work.fact(name, "shared name"));
      if (names.every(Boolean) && names[0] !== names[1]) return;
      // Under one name they are apart only if the last write, through `b`, did not reach `a`.
      const last = work.steps
        .slice(0, work.steps.indexOf(work.step("answer")))
        .findLast(({ op }) => /Assign\w*VariableOp$/.test(op));
      const written = last?.args.resource?.trim() === "b" && work.shownBy(last)?.tensor;
      demand(
        written && !areNear(await work.valuesIn(written), [1, 2]),
        "`answer` reads [1, 2], but nothing shows that `b` leads to another variable than `a`.",
      );
    },
    solution: { b: { shared_name: "biases" } },
  },
};

const draw = (seed: string) => ({ op: "random.uniform", args: { shape: "[2]", seed } });

export const seeds: Lesson = {
  id: "seeds",
  title: "Seeds",
  summary: "Random numbers that come out the same every time.",
  steps: [
    {
      note: "A global seed fixes every draw that follows. These are the very numbers that TensorFlow gives.",
      op: "random.set_seed",
      args: { seed: "42" },
    },
    { name: "first", ...draw("1") },
    { note: "An op's own seed picks a sequence, and not a value.", name: "second", ...draw("1") },
    {
      note: "Many draws show the distribution's shape.",
      name: "many",
      op: "random.normal",
      args: { shape: "[5000]", mean: "0", stddev: "1" },
      view: "Histogram",
    },
    {
      note: "Setting the global seed again rewinds every sequence.",
      op: "random.set_seed",
      args: { seed: "42" },
    },
    { name: "answer", ...draw("2") },
  ],
  exercise: {
    task: "Change the seed of `answer` so that it repeats `first`.",
    async check(work) {
      work.demandOrigin("answer", [actionOf(work.step("first").op)]);
      demand(!work.uses("answer", "first"), "`answer` should be a draw of its own.");
      work.demandShape("answer", work.tensor("first").shape);
      const [first, answer] = [await work.values("first"), await work.values("answer")];
      demand(
        new Set(first).size > 1 || first.length === 1,
        "`first` should draw numbers that differ, to compare `answer` with.",
      );
      demand(String(first) === String(answer), "`answer` has other values than `first`.");
    },
    solution: { answer: { seed: "1" } },
  },
};

export const gradients: Lesson = {
  id: "gradients",
  title: "Gradients",
  summary: "How a result moves when a variable does.",
  steps: [
    {
      name: "w",
      op: "Variable",
      args: { initial_value: "3.0", trainable: "True" },
      note: "We want the slope of k·w² at w = 3.",
    },
    { name: "k", op: "constant", args: { value: "2.0" } },
    {
      note: "A tape records the steps in its block, which lasts until a gradient is asked for. A persistent tape can be asked again.",
      name: "tape",
      op: "GradientTape",
      args: { persistent: "True" },
    },
    { name: "squared", op: "square", args: { x: "w" } },
    { name: "y", op: "multiply", args: { x: "k", y: "squared" } },
    {
      note: "The tape watches trainable variables of its own accord, and constants only when told to.",
      name: "by_k",
      op: "GradientTape.gradient",
      args: { self: "tape", target: "y", sources: "k" },
    },
    {
      note: "By `w`, the slope is 2·k·w.",
      name: "answer",
      op: "GradientTape.gradient",
      args: { self: "tape", target: "y", sources: "w" },
    },
  ],
  exercise: {
    task: "Start `w` at the value where the slope is 20.",
    async check(work) {
      work.demandOrigin("answer", ["gradient"], "y");
      demand(/^\W*w\W*$/.test(work.step("answer").args.sources), "`answer` should be the slope by `w`.");
      const slopes = await work.values("answer");
      demand(slopes.length === 1, "`answer` should be one number.");
      demand(areNear(slopes, [20]), `\`answer\` is ${Number(slopes[0].toPrecision(6))}.`);
    },
    solution: { w: { initial_value: "5.0" } },
  },
};
