// npm run bench:fit -- [--steps N]. docs/keras.md describes the method.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { addCell, openNotebook } from "../tests/page/helpers/notebook-cells.js";
import { build } from "../tools/build/index.js";
import { launchChromium } from "../tools/lib/chromium.js";
import { inRoot } from "../tools/lib/paths.js";
import { Failure, findOnPath, main } from "../tools/lib/run.js";
import { serveSite } from "../tools/page/serve.js";
import { pathOfPart } from "../tools/python/bundles.js";

const EPOCHS = 5;
const BATCH = 32;
const LONGEST_MS = 1_800_000;

const { steps } = parseArgs({ options: { steps: { type: "string", default: "1875" } } }).values;

const IN_PAGE = `import pyodide_js
from tensorflow._wire import call
def memory():
    return f"{call('core.memory')['bytes'] / 1e6:.1f} MB in the core, {pyodide_js._module.HEAPU8.length / 1e6:.0f} MB for Python"
(x_train, y_train), (x_test, y_test) = keras.datasets.mnist.load_data()`;

const NATIVE = `import resource, sys, zipfile, numpy as np, tensorflow as tf
tf.config.threading.set_intra_op_parallelism_threads(1)
tf.config.threading.set_inter_op_parallelism_threads(1)
def memory():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{peak / 1e6:.0f} MB at its peak"
def read(name, offset):
    return np.frombuffer(zipfile.ZipFile(sys.argv[1]).read(f"bundles/mnist/{name}"), np.uint8, offset=offset)
x_train, x_test = (read(name, 16).reshape(-1, 28, 28) for name in ("x_train", "x_test"))
y_train, y_test = (read(name, 8) for name in ("y_train", "y_test"))`;

/** `share` is the part of the steps that a network's epochs take. */
const NETWORKS = {
  dense: { share: 1, layers: 'L.Flatten(), L.Dense(128, activation="relu"), L.Dropout(0.2)' },
  convolutional: {
    share: 0.2,
    layers: `L.Reshape((28, 28, 1)), L.Conv2D(32, 3, activation="relu"), L.MaxPooling2D(),
    L.Conv2D(64, 3, activation="relu"), L.MaxPooling2D(), L.Flatten(), L.Dropout(0.5)`,
  },
};

const training = ([name, { share, layers }]) => `import time
steps, L = ${Math.ceil(Number(steps) * share)}, keras.layers
images, labels = x_train[: steps * ${BATCH}] / 255.0, y_train[: steps * ${BATCH}]
keras.utils.set_random_seed(1)
model = keras.Sequential([keras.Input((28, 28)), ${layers}, L.Dense(10)])
model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True), metrics=["accuracy"])
times = [time.perf_counter()]
def add_row(title, seconds, epochs, accuracy):
    step = 1000 * seconds / epochs / (len(labels) / ${BATCH})
    rows.append(f"| ${name}, {title} | {seconds:.1f} s | {step:.2f} ms | {accuracy:.2%} | {memory()} |")
def note(epoch, logs):
    times.append(time.perf_counter())
    add_row(f"epoch {epoch + 1}", times[-1] - times[-2], 1, logs["accuracy"])
model.fit(images, labels, batch_size=${BATCH}, epochs=${EPOCHS}, callbacks=[keras.callbacks.LambdaCallback(on_epoch_end=note)])
add_row("all, and the test digits", times[-1] - times[0], ${EPOCHS}, model.evaluate(x_test / 255.0, y_test, verbose=0)[1])`;

const TRAIN = ["rows = []", ...Object.entries(NETWORKS).map(training)].join("\n");
const REPORT = 'print(*rows, sep="\\n")';

const table = (title, importSeconds, rows) =>
  `\n| ${title} | time | a step | accuracy | memory |\n|---|---|---|---|---|\n| \`import keras\` | ${importSeconds.toFixed(1)} s | | | |\n${rows.trim()}`;

/** The seconds from the key press until the cell has finished, and what it printed. */
async function run(page, code) {
  const cell = await addCell(page, code);
  const start = performance.now();
  await page.keyboard.press("Control+Enter");
  await cell.evaluate((it) => {
    const number = it.querySelector(".cell-number");
    return new Promise((resolve) => {
      const check = () => /\d/.test(number.textContent) && resolve();
      new MutationObserver(check).observe(number, { subtree: true, childList: true, characterData: true });
      check();
    });
  });
  const seconds = (performance.now() - start) / 1000;
  const [error] = await cell.locator(".error-message").allTextContents();
  if (error) throw new Failure(error);
  return { seconds, printed: (await cell.locator(".cell-printed").allTextContents()).join("") };
}

async function inPage(browser, url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(LONGEST_MS);
  await page.goto(url);
  await run(await openNotebook(page), "import keras");
  // The second visit finds the files in the browser's cache, and starts a new Python.
  await page.reload();
  const { seconds } = await run(await openNotebook(page), "import keras");
  await run(page, IN_PAGE);
  await run(page, TRAIN);
  return table(`Tensorpad, in Chromium ${browser.version()}`, seconds, (await run(page, REPORT)).printed);
}

function natively(python) {
  const timedImport =
    "import time\nstart = time.perf_counter()\nimport keras\nseconds = time.perf_counter() - start";
  const program = [timedImport, NATIVE, TRAIN, 'print("RESULT", seconds)', REPORT].join("\n");
  const command = [python, "-c", program, inRoot(pathOfPart("mnist", "archive.zip"))];
  // Without taskset, TensorFlow computes on one thread but may prepare batches on another.
  const [file, ...args] = findOnPath("taskset") ? ["taskset", "-c", "0", ...command] : command;
  const env = { ...process.env, TF_CPP_MIN_LOG_LEVEL: "2" };
  const printed = execFileSync(file, args, { env, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
  const [, seconds, rows] = printed.match(/RESULT (\S+)\n(.*)/s);
  return table("TensorFlow, on one core", Number(seconds), rows);
}

await main(async () => {
  if (!/^[1-9]\d*$/.test(steps)) throw new Failure("--steps takes the number of batches in an epoch");
  await build("site");
  console.log(`${cpus()[0].model.trim()}, ${cpus().length} cores, at most ${steps} steps in an epoch`);
  const [browser, site] = await Promise.all([launchChromium(), serveSite()]);
  try {
    console.log(await inPage(browser, site.url));
  } finally {
    await browser.close();
    site.close();
  }
  if (process.env.TENSORFLOW_PYTHON) console.log(natively(process.env.TENSORFLOW_PYTHON));
});
