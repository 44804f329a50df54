import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  constant,
  eventually,
  openTab,
  sees,
  step,
  tableRows,
  useBrowser,
} from "./helpers/browser.js";

const shared = useBrowser();
const counting = (size, shape, view = "Table") => [
  { name: "r", op: "range", args: { start: String(size) } },
  { name: "x", op: "reshape", args: { tensor: "r", shape }, view },
];
const pixelAt = (page, x, y) =>
  page
    .locator("canvas")
    .evaluate((canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data], [x, y]);

test("the table shows any plane of any rank", async (t) => {
  const page = await shared.open(t, counting(12, "[2, 2, 3]"));
  await eventually(() => tableRows(page), ["0 1 2", "3 4 5"]);
  await page.getByLabel("axis 0 index").fill("1");
  await eventually(() => tableRows(page), ["6 7 8", "9 10 11"]);
  await page.getByLabel("Rows").selectOption("0");
  await eventually(() => tableRows(page), ["0 1 2", "6 7 8"]);
});

test("the table reaches each of ten million cells while drawing a dozen", async (t) => {
  const page = await shared.open(t, [{ name: "r", op: "range", args: { start: "10000000" } }]);
  const ends = async () => (await tableRows(page)).filter((_, at, all) => at === 0 || at === all.length - 1);
  await eventually(ends, ["0", "11"]);
  await page.locator(".grid-scroller").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await eventually(ends, ["9999988", "9999999"]);
  await page.getByLabel("Go to row index").fill("5000001");
  await eventually(ends, ["5000001", "5000012"]);
  await page.getByRole("grid").press("ArrowUp");
  await eventually(ends, ["5000000", "5000011"]);
});

test("int64 is exact, and an empty tensor says so", async (t) => {
  const page = await shared.open(t, [
    constant("big", "[9007199254740993]"),
    { name: "none", op: "zeros", args: { shape: "[2, 0]" } },
  ]);
  await eventually(() => tableRows(page), ["9007199254740993"]);
  await button(step(page, "none"), /^Inspect/).click();
  await sees(page, "shape [2, 0] has nothing along axis 1");
});

test("a cast marks each changed cell", async (t) => {
  const page = await shared.visit(t, "#lesson=casting");
  const marks = () => page.locator(".cell.cast small").allTextContents();
  await eventually(marks, ["same", "same", "same", "same", "rounded", "overflowed"]);
  await button(step(page, "small"), "Show me").click();
  await eventually(marks, ["same", "same", "same", "wrapped", "wrapped", "wrapped"]);
});

test("pointing at a cell shows where a reshape put it", async (t) => {
  const page = await shared.open(t, counting(6, "[2, 3]", "Moves"));
  await page.locator(".blocks").first().getByRole("button", { name: "4" }).hover();
  await sees(page, "r[4] went to x[1, 1]");
});

test("a video shows the chosen frame", async (t) => {
  const page = await shared.visit(t, "#lesson=ranks");
  const ball = [235, 110, 40, 255];
  await eventually(() => pixelAt(page, 3, 10), ball);
  await page.getByLabel("Frame index").fill("2");
  await eventually(() => pixelAt(page, 10, 3), ball);
  assert.notDeepEqual(await pixelAt(page, 3, 10), ball);
});

test("the heatmap runs from dark to light, and the bits are the stored ones", async (t) => {
  const page = await shared.open(t, [constant("x", "[[0.0, 1.5]]", "float16")]);
  await openTab(page, "Heatmap");
  await eventually(
    async () => [await pixelAt(page, 0, 0), await pixelAt(page, 1, 0)].map(([, green]) => green > 128),
    [false, true],
  );
  await openTab(page, "Bits");
  await page.getByLabel("axis 1 index").fill("1");
  await eventually(() => page.locator(".bits").allTextContents(), ["0", "01111", "1000000000"]);
});

test("a random tensor's histogram has its expected curve", async (t) => {
  const page = await shared.visit(t, "#lesson=seeds");
  await page.locator(".chart polyline").waitFor();
  const counts = await page.locator(".chart title").allTextContents();
  assert.equal(
    counts.reduce((sum, text) => sum + Number(text.match(/: ([\d,]+)/)[1].replace(",", "")), 0),
    5000,
  );
});

test("a handle shows who shares its variable, and each value it held", async (t) => {
  const page = await shared.visit(t, "#lesson=handles");
  await sees(page.locator(".facts"), "a, b");
  await eventually(
    () => page.locator(".timeline code").allTextContents(),
    ["AssignVariableOp", "a", "AssignVariableOp", "b"],
  );
});

test("a graph is drawn with its partial shapes", async (t) => {
  const page = await shared.visit(t, "#lesson=sessions");
  await page.locator(".node", { hasText: "doubled" }).getByRole("img", { name: "shape [None, 2]" }).waitFor();
});

test("History shows a change far into a variable, whose first value is marked as old", async (t) => {
  const page = await shared.open(t, [
    { name: "z", op: "zeros", args: { shape: "[40]", dtype: "int32" } },
    { name: "v", op: "Variable", args: { initial_value: "z" }, view: "History" },
    { op: "Variable.scatter_nd_update", args: { self: "v", indices: "[[33]]", updates: "[7]" } },
  ]);
  await eventually(() => page.locator(".timeline .linked").allTextContents(), ["[33]7"]);
  await sees(page.locator(".inspector"), "This is an old value");
});

test("a slow step leaves the results above it in sight", async (t) => {
  const product = (name) => ({ name, op: "matmul", args: { a: "big", b: "big" } });
  const page = await shared.open(t, [
    constant("a", "[41, 42]"),
    { name: "big", op: "ones", args: { shape: "[4000, 4000]", dtype: "float64" } },
    ...["p", "q", "r"].map(product),
  ]);
  await sees(step(page, "a").locator(".preview"), "42");
  assert.equal(await step(page, "r").locator(".preview").count(), 0);
  await button(page, "Stop").waitFor();
});
