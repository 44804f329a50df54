import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { CURVES, ticks } from "../../www/notebook/outputs/curveData.ts";
import { button, drop, eventually, openTab, sees, useBrowser } from "./helpers/browser.js";
import { askPython } from "./helpers/interpreter.js";
import {
  cells,
  finished,
  openNotebook,
  pythonIsReady,
  resultOf,
  runCell,
  textOf,
} from "./helpers/notebook-cells.js";

const shared = useBrowser();

const START = `import keras
from keras import layers
def net(*inner, shape=(4,), loss="mse"):
    model = keras.Sequential([keras.Input(shape), *inner])
    model.compile("sgd", loss, metrics=["mae"])
    return model
class Own(keras.Layer):
    def call(self, x):
        return tf.matmul(x, x)
x, y = np.ones((8, 4)), np.ones((8, 1))`;

const runAll = (sources) =>
  askPython([["reset", false], ...[START, ...sources].map((it, at) => ["run", `c${at}`, at + 1, it])]).slice(
    2,
  );

/** The code, the fault's kind, what its sides are called, and the function of the last line shown. */
const FAULTS = [
  ["net(layers.Dense(1)).fit(x[:, :3], y)", "dimension", /expects,given/],
  ["net(layers.Dense(1))(x[0])", "rank", /expects,given/],
  ["keras.Model(i := keras.Input((4,)), layers.Dense(1)(i)).predict(x[:, :3])", "dimension", /expects,given/],
  ["m = net(layers.Dense(1)); m.predict(x); m.predict(x[:3]); m.predict(x[0])", "rank", /expects,given/],
  ["m = net(layers.Dense(1)); m.fit(x, y, 5); m.fit(x[:, :3], y)", "dimension", /expects,given/],
  ["net(layers.Conv2D(1, 1))", "required_rank", /given to conv2d/],
  ["net(layers.Reshape((3, 2)))", "element_count", /each example/],
  ["net(layers.Dense(3), loss='categorical_crossentropy').fit(x, y)", "dimension", /labels,predictions/],
  ["net(layers.Dense(4), loss='sparse_categorical_crossentropy').fit(x, x)", "rank", /labels/],
  ["net(layers.Dense(3)).fit(x, x)", "broadcast", /one,the other/],
  ["layers.Concatenate()([x, x[:3]])", "dimension", /input 0,input 1/],
  ["layers.Add()([x, x[:, :3]])", "dimension", /one input/],
  ["net(layers.Dense(1)).weights[0].assign(x)", "dimension", /kernel,given/],
  ["keras.losses.MeanSquaredError()(x, x[:, :3])", "broadcast", /one,the other/],
  ["Own()(x)", "dimension", /^undefined$/, "call"],
];

test("a shape error in Keras has a fault to draw, the user's lines alone, and no escape codes", () => {
  runAll(FAULTS.map(([code]) => code)).forEach(({ error: { failure, frames } }, at) => {
    const [code, kind, labels, last = "<module>"] = FAULTS[at];
    assert.equal(failure.fault?.kind, kind, `${code}\n${failure.message}`);
    assert.match(String(failure.labels), labels, code);
    assert.equal(failure.message.includes("\x1b"), false, code);
    assert.doesNotMatch(failure.message, /Arguments received|\[1\. /, code);
    assert.equal(frames[0].text, code);
    assert.equal(frames.filter((it) => it.function !== "net").at(-1).function, last, code);
  });
});

test("fit sends the numbers of its history, and a model opens as its layers", () => {
  const [fitted, quiet, diverged, nested, variable, unbuilt] = runAll([
    "net(layers.Dense(1)).fit(x, y, epochs=3, validation_data=(x, y)).history['val_loss']",
    "h = net(layers.Dense(1)).fit(x, y, verbose=0)",
    "h = net(layers.Dense(1)).fit(x * np.nan, y, epochs=2)",
    "net(net(layers.Dense(3)), layers.Dense(2))",
    "keras.Variable([1.0, 2.0])",
    "keras.Sequential([layers.Dense(1)])",
  ]);
  const chartsOf = ({ events }) => events.findLast(({ data }) => CURVES in data).data[CURVES].charts;
  const [loss, mae] = chartsOf(fitted);
  assert.deepEqual([loss.name, mae.name, loss.training.length], ["loss", "mae", 3]);
  assert.deepEqual(
    loss.validation,
    JSON.parse(fitted.value).map((value, at) => [at + 1, Number(value.toPrecision(6))]),
  );
  assert.deepEqual(quiet.events, []);
  assert.deepEqual(chartsOf(diverged)[0].training.at(-1), [2, null]);
  const rows = nested.subjects[0].layers.map((it) => [
    it.depth,
    it.kind,
    ...it.weights.map((w) => w.tensor.shape),
  ]);
  assert.deepEqual(rows, [
    [0, "Sequential"],
    [1, "Sequential"],
    [2, "Dense", [4, 3], [3]],
    [1, "Dense", [3, 2], [2]],
  ]);
  assert.deepEqual(nested.subjects[0].layers.at(-1).outputs, [[null, 2]]);
  assert.deepEqual(variable.subjects[0].tensor.shape, [2]);
  assert.equal(unbuilt.subjects[0].isBuilt, false);
});

test("a chart's levels are few, and cover any range", () => {
  for (const [low, high] of [
    [0.07, 2.3],
    [0, 0],
    [5, 5],
    [-3e9, 1e38],
    [0.9991, 0.9993],
    [1e-30, 2e-30],
  ]) {
    const levels = ticks(low, high);
    assert.ok(levels[0] <= low && levels.at(-1) >= high && levels[0] < levels.at(-1), String(levels));
    assert.ok(levels.length <= 7, String(levels));
  }
});

test("the lesson trains a classifier while its curves grow, and its exercise can be solved", async (t) => {
  const page = await shared.visit(t);
  await openTab(page, "Lessons");
  await page.getByRole("link", { name: /digit classifier/ }).click();
  await pythonIsReady(page);
  await button(page, "Run all").click();
  const cellWith = (text) => cells(page).filter({ has: page.locator(".cm-content", { hasText: text }) });
  const [model, fit, check] = ["keras.Sequential", "model.fit", "model.evaluate"].map(cellWith);
  await fit.locator("[aria-busy=true] .curves path").first().waitFor({ state: "attached", timeout: 180_000 });
  await finished(check);
  assert.equal(await fit.locator(".curves circle").count(), 12);
  assert.match(await textOf(check, ".cell-printed"), /^9[0-5]\.\d% of the test digits/);
  await cellWith("model(x_test[0])").getByRole("rowheader", { name: "the model expects" }).waitFor();

  await button(model, /Inspect model/).click();
  const inspector = page.getByRole("region", { name: "Inspector" });
  await sees(inspector, "12,730 parameters");
  await button(inspector, /kernel/)
    .first()
    .click();
  await sees(inspector, "12,544 values");
  await page.keyboard.press("Enter");
  await eventually(
    () => page.evaluate(() => document.activeElement.querySelector("code")?.textContent),
    "kernel",
  );

  const source = (cell) => cell.locator(".cm-line").allTextContents();
  const solution = (await Promise.all([model, fit, check].map(source))).flat().join("\n");
  assert.equal(
    await textOf(await runCell(page, solution.replace("Dense(16", "Dense(128")), ".cell-value"),
    "True",
  );
});

test("a model that TensorFlow saved is dropped on the notebook, and loads", async (t) => {
  const cases = readFileSync(new URL("../conformance/cases/keras_files.cases", import.meta.url), "utf8");
  const [, packed] = cases.match(/^written_by_tensorflow = .*'model.keras': '([^']*)'/m);
  const page = await openNotebook(await shared.visit(t));
  await drop(page, "model.keras", inflateSync(Buffer.from(packed, "base64")));
  await page.locator(".file-name", { hasText: "model.keras" }).waitFor();
  const code = 'import keras\nint(keras.models.load_model("model.keras").optimizer.iterations)';
  assert.equal(await resultOf(page, code), "2");
});
