import assert from "node:assert/strict";
import { test } from "node:test";
import { button, drop, sees, useBrowser } from "./helpers/browser.js";
import { askPython } from "./helpers/interpreter.js";

const shared = useBrowser();

test("what a notebook lacks is read from its cells", () => {
  const cases = [
    [
      [
        "import os, numpy, keras\nfrom matplotlib import pyplot\ntf.keras.layers.Dense; tf.math.add(1, 2).foo",
      ],
      [],
      [],
    ],
    [
      ["!pip install x\nimport pandas as pd", "def f():\n  from sklearn.svm import SVC", "if ("],
      ["pandas", "sklearn"],
      [],
    ],
    [
      ["try:\n  import cv2\nexcept ImportError:\n  pass", "%%writefile mine.py\nx = 1", "import mine"],
      [],
      [],
    ],
    [
      [
        "import tensorflow as t\nfrom tensorflow import lite",
        "t.tpu.XLAOptions; t.contrib.rnn; t.__version__",
      ],
      [],
      ["tf.contrib", "tf.lite", "tf.tpu"],
    ],
    [["tf.placeholder(tf.float32); tf.mine = 1"], [], []],
  ];
  const answers = askPython(cases.map(([cells]) => ["lacking", JSON.stringify(cells), false]));
  assert.deepEqual(
    answers,
    cases.map(([, modules, names]) => ({ modules, names })),
  );
});

test("an opened notebook says what it lacks before it runs, and downloads no package to find out", async (t) => {
  const source = "import pandas, seaborn, matplotlib.pyplot\ntf.keras.Model, tf.lite.Interpreter";
  const cell = { cell_type: "code", source, metadata: {}, outputs: [], execution_count: null };
  const page = await shared.visit(t);
  await sees(page, "x[0, 0] = 1.5");
  await drop(
    page,
    "course.ipynb",
    JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: {}, cells: [cell] }),
  );
  const banner = page.locator(".lacks");
  await banner.waitFor({ timeout: 180_000 });
  assert.match(
    await banner.textContent(),
    /lacks: pandas, seaborn, and tf\.lite\..*\.whl of pandas and pytz/,
  );
  assert.ok(!shared.site.requested.some((file) => file.includes("bundle-")));
  await button(page, "Hide this").click();
  await banner.waitFor({ state: "detached" });
});
