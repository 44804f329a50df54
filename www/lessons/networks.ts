// Lessons on what a network is made of.
import { areNear, demand } from "./answers";
import type { Lesson } from "./lesson";

const convolving = (strides: string, padding: string) => ({
  op: "nn.conv2d",
  args: { input: "image", filters: "filter", strides, padding: `'${padding}'` },
  view: "Made from",
});

export const convolution: Lesson = {
  id: "convolution",
  title: "A convolution's output shape",
  summary: "How the filter, the stride and the padding decide the size.",
  steps: [
    { name: "numbers", op: "range", args: { start: "25.0" } },
    {
      note: "Images have four axes: batch, height, width and channels. This is one grey image of 5 by 5.",
      name: "image",
      op: "reshape",
      args: { tensor: "numbers", shape: "[1, 5, 5, 1]" },
      view: "Image",
    },
    {
      note: "A filter's axes are height, width, channels and filters. Each of these 2 filters makes one channel of the result.",
      name: "filter",
      op: "ones",
      args: { shape: "[3, 3, 1, 2]" },
    },
    {
      note: "VALID keeps the window inside the image, where it has 5 − 3 + 1 = 3 places each way. Choose a cell of the result to see its window.",
      name: "valid",
      ...convolving("1", "VALID"),
    },
    {
      note: "SAME puts zeros around the image, so that every pixel gets a window.",
      name: "same",
      ...convolving("1", "SAME"),
    },
    {
      note: "A stride of 2 takes every second place. Divide the number of places by the stride, and round up: 5 / 2 gives 3.",
      name: "strided",
      ...convolving("2", "SAME"),
    },
    { name: "answer", ...convolving("1", "VALID") },
  ],
  exercise: {
    task: "Change the strides or the padding of `answer`, so that its shape is [1, 2, 2, 2].",
    check(work) {
      work.demandOrigin("answer", ["conv2d", "convolution"], "image", "filter");
      work.demandShape("image", [1, 5, 5, 1]);
      work.demandShape("filter", [3, 3, 1, 2]);
      work.demandShape("answer", [1, 2, 2, 2]);
    },
    solution: { answer: { strides: "2" } },
  },
};

export const backpropagation: Lesson = {
  id: "backpropagation",
  title: "Backpropagation",
  summary: "How a gradient finds its way back, one op at a time.",
  steps: [
    {
      note: "The smallest network: it predicts w·x + b, and should predict 10.",
      name: "w",
      op: "Variable",
      args: { initial_value: "2.0" },
    },
    { name: "b", op: "Variable", args: { initial_value: "1.0" } },
    { name: "x", op: "constant", args: { value: "3.0" } },
    {
      note: "On the way forward, the tape keeps each op with its values.",
      name: "tape",
      op: "GradientTape",
      args: { persistent: "True" },
    },
    { name: "scaled", op: "multiply", args: { x: "w", y: "x" } },
    { name: "prediction", op: "add", args: { x: "scaled", y: "b" } },
    { name: "miss", op: "subtract", args: { x: "prediction", y: "10.0" } },
    { name: "loss", op: "square", args: { x: "miss" } },
    { name: "frozen", op: "stop_gradient", args: { input: "miss" } },
    { name: "frozen_loss", op: "square", args: { x: "frozen" } },
    {
      note: "Choose this step to see the way back. It starts with 1 at `loss`, and each op multiplies by its own slope: the square by 2·miss, a sum by 1, and the product by its other factor.",
      name: "slopes",
      op: "GradientTape.gradient",
      args: { self: "tape", target: "loss", sources: "[w, b]" },
    },
    {
      note: "One op that passes no gradient on cuts off all that lies above it. The picture marks the place.",
      name: "cut_off",
      op: "GradientTape.gradient",
      args: { self: "tape", target: "frozen_loss", sources: "w" },
    },
    { name: "answer", op: "constant", args: { value: "0.0" } },
  ],
  exercise: {
    task: "The gradient by `x` was not asked for. Work it out from the picture of `slopes`, and make it the value of `answer`.",
    async check(work) {
      const [[miss], [w], answer] = [
        await work.values("miss"),
        await work.values("w"),
        await work.values("answer"),
      ];
      demand(answer.length === 1, "`answer` should be one number.");
      demand(
        areNear(answer, [2 * miss * w]),
        "`answer` should be the gradient at `scaled`, times the slope of `scaled` by `x`.",
      );
    },
    solution: { answer: { value: "-12.0" } },
  },
};
