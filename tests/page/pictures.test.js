// The views that explain a sum, a composite tensor and a gradient, under pointer and keys.
import { test } from "node:test";
import { button, eventually, openTab, sees, step, useBrowser } from "./helpers/browser.js";
import { openNotebook, runCell } from "./helpers/notebook-cells.js";

const shared = useBrowser();
const texts = (page, selector) => page.locator(selector).allTextContents();

test("choosing a cell of a convolution lights its window, padding included, and writes out the sum", async (t) => {
  const page = await shared.open(t, [
    { name: "x", op: "constant", args: { value: "[[[[1.0], [2.0]], [[3.0], [4.0]]]]" } },
    { name: "k", op: "constant", args: { value: "[[[[5.0]], [[6.0]]]]" } },
    {
      name: "y",
      op: "nn.conv2d",
      args: { input: "x", filters: "k", strides: "1", padding: "'SAME'" },
      view: "Made from",
    },
  ]);
  const result = page.getByRole("grid", { name: "Cells of y" });
  await result.getByText("39", { exact: true }).click();
  await sees(page, "y[0, 1, 0, 0] = 3×5 + 4×6 = 39.0");
  await result.press("ArrowRight");
  await sees(page, "y[0, 1, 1, 0] = 4×5 + 0×6 = 20.0");
  await eventually(() => texts(page, '[aria-label="Cells of x"] .lit'), ["4", "0"]);
  await eventually(() => texts(page, ".padding.lit"), ["0"]);
});

test("a ragged tensor's row lights its splits and its values", async (t) => {
  const page = await shared.open(t, [
    { name: "r", op: "ragged.constant", args: { pylist: "[[5, 6], [], [7, 8, 9]]" } },
  ]);
  await page.getByRole("listbox", { name: "Rows of r" }).press("End");
  await sees(page, "r[2] = values[2:5]");
  await eventually(() => texts(page, ".strip .lit"), ["2", "5", "7", "8", "9"]);
});

test("a sparse tensor's grid goes to an entry, however far away", async (t) => {
  const args = { indices: "[[0, 1], [5000000000, 70]]", values: "[7, 8]", dense_shape: "[6000000000, 100]" };
  const page = await shared.open(t, [{ name: "s", op: "SparseTensor", args }]);
  await button(page, "[5000000000, 70]").click();
  await sees(page, "s[5000000000, 70] = values[1] = 8");
  await page.getByRole("grid", { name: "Cells of s" }).press("ArrowLeft");
  await sees(page, "s[5000000000, 69] is not stored");
});

test("the backward pass shows gradients, and marks where a None comes from", async (t) => {
  const page = await shared.visit(t, "#lesson=backpropagation");
  await button(step(page, "slopes"), /Inspect slopes\[0\]/).click();
  await eventually(
    () => texts(page, ".backward .gradient"),
    ["∇ -18", "∇ -6", "∇ -6", "∇ -6", "∇ -6", "∇ 1"],
  );
  await button(step(page, "cut_off"), /Inspect/).click();
  await eventually(() => texts(page, ".backward .stop b"), ["frozen"]);
});

test("one click gives a convolution's input and its filter their axes", async (t) => {
  const page = await shared.open(t, [
    { name: "x", op: "ones", args: { shape: "[5, 5]" } },
    { name: "k", op: "ones", args: { shape: "[3, 3]" } },
    { name: "y", op: "nn.conv2d", args: { input: "x", filters: "k", strides: "1", padding: "'VALID'" } },
  ]);
  await button(page, /^Give x shape .* and k shape/).click();
  await step(page, "y").getByRole("img", { name: "shape [1, 3, 3, 1]" }).waitFor();
});

test("the notebook has the same pictures", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await runCell(page, "tf.ragged.constant([[5, 6], [7]])");
  await eventually(() => texts(page, ".strip .lit"), ["0", "2", "5", "6"]);
  await runCell(page, "s = tf.sparse.from_dense([[0, 7]])\ns");
  await sees(page, "s[0, 1] = values[0] = 7");
  await runCell(page, "a = tf.constant([[1, 2], [3, 4]])\na @ a");
  await openTab(page, "Made from");
  await sees(page, "(a @ a)[0, 0] = 1×1 + 2×3 = 7");
  await runCell(page, "w = tf.Variable(3.)\nwith tf.GradientTape() as tape: y = w * w\ntape.gradient(y, w)");
  await button(page, "Draw the backward pass").click();
  await eventually(() => texts(page, ".backward .gradient"), ["∇ 6", "∇ 1"]);
});
