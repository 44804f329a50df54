// Stop keeps the variables where the browser has JSPI, and restarts Python where it must.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, sees, useBrowser } from "./helpers/browser.js";
import { addCell, openNotebook, pythonIsReady, resultOf, runCell, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();

/** Runs code that prints "going", and presses Stop once it has. */
async function startAndStop(page, code) {
  const cell = await addCell(page, code);
  await page.keyboard.press("Control+Enter");
  await cell.locator(".cell-printed", { hasText: "going" }).waitFor({ timeout: 120_000 });
  await button(page, "Stop").click();
  return cell;
}

async function interrupt(page, code) {
  const cell = await startAndStop(page, code);
  await sees(cell.locator(".error-message"), /^KeyboardInterrupt/);
  return cell;
}

const ENDLESS = {
  "a loop of plain Python": "while True: pass",
  "time.sleep": "time.sleep(1000)",
  "a loop of slow NumPy calls": "a = np.ones((400, 400))\nwhile True: a @ a",
  "a loop of slow ops": "a = tf.ones([700, 700])\nwhile True: a @ a",
  "a function that NumPy calls": "np.vectorize(lambda n: sum(1 for _ in iter(int, 1)))([1])",
  "an endless dataset in a builtin": "collections.deque(tf.data.Dataset.range(3).repeat(), 0)",
  "a loop around py_function": "while True: tf.py_function(lambda: sum(range(9999)), [], tf.int32)",
  "a finalizer": "class Slow:\n    def __del__(self): time.sleep(1000)\nSlow()\nwhile True: pass",
  "%timeit": "%timeit -n 1000000000 1 + 1",
  await: "await asyncio.sleep(1000)",
  "asyncio.run": "asyncio.run(asyncio.sleep(1000))",
  "a loop after await": "await asyncio.sleep(0)\nwhile True: pass",
};

test("Stop keeps the variables", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await runCell(page, "import asyncio, collections, time\nkept = tf.Variable([1, 2])");

  for (const [name, code] of Object.entries(ENDLESS))
    await t.test(`in ${name}`, async () => {
      await interrupt(page, `print("going")\n${code}`);
      assert.equal(await resultOf(page, "kept.numpy().tolist()"), "[1, 2]");
    });

  await t.test("and leaves every block, wherever a loop of ops has got to", async () => {
    const cell = await addCell(
      page,
      `v, rounds = tf.Variable(0.0), 0
while rounds < 8:
    try:
        print("round", rounds)
        while True:
            with tf.Graph().as_default(), tf.name_scope("inner"): tf.constant(np.ones(3)) + 1
            with tf.GradientTape() as tape: y = v * 1.0
            v.assign_add(tape.gradient(y, v))
    except KeyboardInterrupt:
        rounds += 1
tf.executing_eagerly(), float(v) > 0, (tf.constant(np.arange(3)) * 2).numpy().tolist()`,
    );
    await page.keyboard.press("Control+Enter");
    for (let round = 0; round < 8; round++) {
      await sees(cell.locator(".cell-output"), `round ${round}`);
      await button(page, "Stop").click();
    }
    await eventually(() => textOf(cell, ".cell-value"), "(True, True, [0, 2, 4])");
  });

  await t.test("and the weights that fit has reached", async () => {
    await interrupt(
      page,
      `import keras
model = keras.Sequential([keras.Input([1]), keras.layers.Dense(1, kernel_initializer="zeros")])
model.compile("sgd", "mse")
x = np.ones((640, 1), "float32")
report = keras.callbacks.LambdaCallback(on_epoch_end=lambda epoch, logs: epoch or print("going"))
model.fit(x, 2 * x, epochs=10**6, verbose=0, callbacks=[report])`,
    );
    const next = "loss = model.evaluate(x, 2 * x, verbose=0)\nmodel.fit(x, 2 * x, verbose=0)\nloss < 1";
    assert.equal(await resultOf(page, next), "True");
  });

  await t.test("where a bare except of Keras's drops the interrupt", async () => {
    await interrupt(
      page,
      `from keras.src.utils.python_utils import pythonify_logs
class Slow:
    def __float__(self):
        print("going")
        while True: pass
pythonify_logs({"loss": Slow()})
while True: pass`,
    );
    const next = "end = time.time() + 0.3\nwhile time.time() < end: pass\nkept.numpy().tolist()";
    assert.equal(await resultOf(page, next), "[1, 2]");
  });

  await t.test("and drops the cells that wait", async () => {
    await addCell(page, "print('going')\nwhile True: pass");
    await page.keyboard.press("Control+Enter");
    await addCell(page, "kept = 0");
    await page.keyboard.press("Control+Enter");
    await button(page, "Stop").click();
    await pythonIsReady(page);
    assert.equal(await resultOf(page, "kept.numpy().tolist()"), "[1, 2]");
  });

  await t.test("no task runs in a pause, and deep recursion is still an error", async () => {
    const tasks = `order = []
async def later(): order.append("task")
task, end = asyncio.ensure_future(later()), time.time() + 0.4
while time.time() < end: pass
time.sleep(0.1)
order.append("cell")
await task
order`;
    assert.equal(await resultOf(page, tasks), "['cell', 'task']");
    assert.match(await resultOf(page, "def f(n): return max(map(f, [n]))\nf(0)"), /^RecursionError/);
  });

  await t.test("but restarts for a cell that swallows the interrupt", async () => {
    const swallows = "while True:\n    try: print('going'); time.sleep(1000)\n    except: pass";
    const cell = await startAndStop(page, swallows);
    await sees(page, "The cell did not end when it was interrupted.");
    await sees(cell, "This cell did not finish.");
    assert.match(await resultOf(page, "kept"), /^NameError/);
  });

  await t.test("and offers to restart for a call that does not end", async () => {
    await startAndStop(page, "print('going')\nsum(range(10**15))");
    await button(page, "Restart now").click();
    await sees(page, "The cell did not end when it was interrupted.");
    assert.equal(await resultOf(page, "1 + 1"), "2");
    assert.equal(await button(page, "Restart now").count(), 0);
  });
});

test("Stop during a download leaves the cell unrun", async (t) => {
  const page = await openNotebook(await shared.visit(t));
  await runCell(page, "kept = 1");
  const { promise: asked, resolve } = deferred();
  await page.route(/regex.*\.wasm$/, resolve, { times: 1 });
  const cell = await addCell(page, "kept = 2\ntf.strings.regex_full_match('a', 'a')");
  await page.keyboard.press("Control+Enter");
  const route = await asked;
  await button(page, "Stop").click();
  await sees(cell, "This cell did not finish.");
  await route.continue();
  assert.equal(await resultOf(page, "tf.strings.regex_full_match('a', 'a')\nkept"), "1");
});

function deferred() {
  const made = {};
  made.promise = new Promise((resolve) => Object.assign(made, { resolve }));
  return made;
}
