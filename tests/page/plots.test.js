import assert from "node:assert/strict";
import { test } from "node:test";
import { button, downloaded, useBrowser } from "./helpers/browser.js";
import { askPython } from "./helpers/interpreter.js";
import { openNotebook, runCell } from "./helpers/notebook-cells.js";

const shared = useBrowser();

test("figures show when and as often as a Jupyter user expects", () => {
  const cells = {
    "%matplotlib inline\nimport matplotlib.pyplot as plt": [],
    "plt.plot([1, 2])": ["value", "figure"],
    "for n in range(2):\n  plt.plot([n]); plt.show()\n5": ["figure", "figure", "value"],
    "fig, axes = plt.subplots()\nfig": ["figure"],
    "axes.plot([3]);": [],
    fig: ["figure"],
    "f = plt.figure(); plt.plot([1]); display(f); plt.plot([2]);": ["figure", "figure"],
    "plt.plot([1]); plt.close()": [],
    "plt.figure();": ["display"],
    "plt.plot([1]); 1 / 0": ["figure", "ZeroDivisionError"],
    "plt.title('$\\\\oops$');": ["ValueError"],
    "plt.get_fignums()": ["value"],
    "plt.switch_backend('agg'); plt.plot([1]);": [],
  };
  const runs = Object.keys(cells).map((source, at) => ["run", "cell", at + 1, source]);
  const [, ...answers] = askPython([["reset", false], ...runs]);
  const shown = ({ events, error }) => [
    ...events.map(({ type, data }) => (data["image/svg+xml"] ? "figure" : type)),
    ...(error ? [error.failure.class] : []),
  ];
  assert.deepEqual(answers.map(shown), Object.values(cells));
  assert.equal(answers.at(-2).value, "[]");
});

test("a figure shows under its cell and downloads, and a large scatter plot stays small", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  const code = `import matplotlib.pyplot as plt
x = tf.random.stateless_normal([2, 5000], [1, 2])
plt.scatter(x[0], x[1], c=x[0]); plt.title("Noise"); plt.xlabel("x");`;
  const cell = await runCell(page, code);
  const picture = cell.getByAltText("A figure. Noise. x");
  assert.ok((await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))) > 400);
  assert.doesNotMatch(await cell.textContent(), /ran again|Warning/);
  const svg = String((await downloaded(page, button(cell, /SVG/))).content);
  assert.match(svg, /<!-- Noise -->/);
  assert.ok(svg.length < 400_000, `${svg.length} characters`);
  assert.equal((await downloaded(page, button(cell, /PNG/))).content.toString("latin1", 1, 4), "PNG");

  const dated = await runCell(
    page,
    'plt.plot(np.arange("2020-01", "2020-04", dtype="datetime64[D]"), range(91));',
  );
  await dated.getByAltText(/^A figure/).waitFor();
  assert.doesNotMatch(await dated.textContent(), /ran again/);
});
