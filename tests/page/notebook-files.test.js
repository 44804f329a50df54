// The notebook's files and its list of variables, in the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import {
  button,
  choose,
  downloaded,
  drop,
  eventually,
  fragmentOf,
  sees,
  step,
  tableRows,
  useBrowser,
} from "./helpers/browser.js";
import { cells, finished, pythonIsReady, resultOf, runCell, textOf } from "./helpers/notebook-cells.js";

const browser = useBrowser();
const NOTEBOOK = `${fragmentOf({ title: "Lab", cells: [{ source: "import helper, packed" }] })}&tab=Notebook`;

const panel = (page, name) => page.getByRole("group", { name, exact: true });
const rows = async (page, selector) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
const lists = (page, expected) => eventually(() => rows(page, ".file-name"), expected);
const isSaved = (page) => sees(page, "Saved in this browser");
const READ = 'open("iris.csv").read()';

test("files are kept, read and written, and outlast Python", async (t) => {
  const page = await browser.visit(t, NOTEBOOK);
  await cells(page).first().waitFor();
  await drop(page, "iris.csv", "1 2\n");
  await choose(page, "helper.py", Buffer.from("answer = 42\n"));
  await lists(page, ["helper.py 12 bytes", "iris.csv 4 bytes"]);
  await page.locator(".notice", { hasText: "Open as a new notebook" }).getByLabel("Dismiss").click();
  await pythonIsReady(page);

  await t.test("a wheel is importable, and no longer lacking", async () => {
    await sees(page.locator(".lacks"), /lacks: packed\./);
    const wheel = {
      "packed/__init__.py": "answer = 7",
      "packed-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: packed\nVersion: 1.0\n",
      "packed-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    };
    const entries = Object.entries(wheel).map(([path, text]) => [path, Buffer.from(text)]);
    await drop(page, "packed-1.0-py3-none-any.whl", zipSync(Object.fromEntries(entries)));
    await page.locator(".lacks").waitFor({ state: "detached" });
    assert.equal(await resultOf(page, "import packed\npacked.answer"), "7");
    await button(page, /^Remove packed/).click();
  });

  await t.test("a cell reads and imports them", async () => {
    assert.equal(
      await resultOf(page, 'import helper\nnp.loadtxt("iris.csv"), helper.answer'),
      "(array([1., 2.]), 42)",
    );
    await sees(await runCell(page, 'open("/content/iris.csv")'), /listed under Files/);
  });

  await t.test("what a cell writes is listed, and downloads", async () => {
    const writes = [
      'import os; os.makedirs("run/logs"); os.remove("helper.py")',
      'for name in ["run/a.index", "model.keras", "iris.csv"]: tf.io.write_file(name, "new")',
    ];
    await runCell(page, writes.join("\n"));
    await lists(page, [
      "run/ 1 file · 3 bytes · written by a cell",
      "helper.py 12 bytes · removed by a cell",
      "iris.csv 3 bytes · changed by a cell",
      "model.keras 3 bytes · written by a cell",
    ]);
    const model = await downloaded(page, button(page, "Download model.keras"));
    assert.deepEqual([model.name, String(model.content)], ["model.keras", "new"]);
    const { name, content } = await downloaded(page, button(page, "Download run/"));
    assert.deepEqual(
      [name, ...Object.keys(unzipSync(content)).sort()],
      ["run.zip", "run/", "run/a.index", "run/logs/"],
    );
  });

  await t.test("a restart keeps them all, and a removal can be taken back", async () => {
    await button(page, "Remove model.keras").click();
    await button(page, "Put back").click();
    await button(page, "Restart").click();
    await pythonIsReady(page);
    assert.equal(
      await resultOf(page, `import os\nsorted(os.listdir()), sorted(os.listdir("run")), ${READ}`),
      "(['helper.py', 'iris.csv', 'model.keras', 'run'], ['a.index', 'logs'], 'new')",
    );
    await button(page, "Remove run/").click();
    await button(page, "Remove helper.py").click();
    await button(page, "Restore iris.csv").click();
    assert.equal(
      await resultOf(page, `sorted(os.listdir()), ${READ}`),
      "(['iris.csv', 'model.keras'], '1 2\\n')",
    );
  });

  await t.test("the variables are listed, and open in the inspector", async () => {
    await runCell(
      page,
      "v = tf.Variable([1, 2]); pair = (np.zeros((2, 3)), 5); r = tf.ragged.constant([[1.], []])",
    );
    await panel(page, "Variables").getByText("Variables").click();
    await eventually(
      () => rows(page, ".variable-rows button"),
      ["pair[0] NumPy array float64 2 3", "r RaggedTensor float32 2 ?", "v Variable int32 2"],
    );
    await button(page, /^v Variable/).click();
    await eventually(() => tableRows(page), ["1 2"]);
    await runCell(page, "v.assign_add([1, 1]);");
    await eventually(() => tableRows(page), ["2 3"]);
    const { content } = await downloaded(page, button(page, /npy/));
    assert.deepEqual([...content.subarray(-8)], [2, 0, 0, 0, 3, 0, 0, 0]);
    await page.getByRole("tab", { name: "Heatmap" }).click();
    await page.locator(".inspector canvas").first().waitFor();
  });

  await t.test("a reload brings back what was kept, as it was given", async () => {
    await runCell(page, 'tf.io.write_file("iris.csv", "spoilt")');
    await panel(page, "Files").getByText("Files").click();
    await button(page, "Keep model.keras").click();
    await lists(page, ["iris.csv 6 bytes · changed by a cell", "model.keras 3 bytes"]);
    await isSaved(page);
    await page.reload();
    await pythonIsReady(page);
    assert.equal(await resultOf(page, `${READ}, open("model.keras").read()`), "('1 2\\n', 'new')");
  });
});

test("a link names the files that do not fit, and a full storage costs no file", async (t) => {
  const page = await browser.visit(t, NOTEBOOK, {
    prepare: (context) => context.route(/pyodide.*\.wasm$/, (route) => route.abort()),
  });
  await choose(page, "iris.csv", Buffer.from("1 2\n"));
  await choose(page, "noise.bin", randomBytes(900_000));
  await lists(page, ["iris.csv 4 bytes", "noise.bin 900 kB"]);
  await button(page, "Share").click();
  await sees(page, "Too large for the link: noise.bin.");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await isSaved(page);

  await page.evaluate(() => {
    IDBObjectStore.prototype.getKey = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await drop(page, "iris.csv", "longer");
  await sees(page, "storage is full, so iris.csv could not be kept");
  await lists(page, ["iris.csv 6 bytes · not kept", "noise.bin 900 kB"]);
  await page.reload();
  await panel(page, "Files").getByText("Files").click();
  await lists(page, ["iris.csv 4 bytes", "noise.bin 900 kB"]);

  await page.goto(link);
  await lists(page, ["iris.csv 4 bytes", "noise.bin did not come with the document: add it again"]);
});

test("Open in Notebook refers to the steps' files, and an export brings them along", async (t) => {
  const page = await browser.open(t, []);
  await choose(page, "large.csv", Buffer.from(`a,b\n${"0.5,2\n".repeat(50_001)}`));
  await step(page, "large").waitFor();
  await choose(page, "json.csv", Buffer.from(`a,b\n,1\n${"0.25,3\n".repeat(1000)}`));
  await step(page, "json").waitFor();
  await button(page, "Open in Notebook").click();
  await lists(page, ["json.json 12 kB", "large.npy 800 kB"]);
  await pythonIsReady(page);
  await button(page, "Run all").click();
  await finished(cells(page).last());
  const printed = await textOf(page, ".cell-output");
  const EXPECTED = /shape=\(50001, 2\), dtype=float32.*nan +1\..*shape=\(1001, 2\), dtype=float32/s;
  assert.match(printed, EXPECTED);

  await button(page, "Export").click();
  const script = await downloaded(page, button(page, /^Python script/));
  const files = unzipSync(script.content);
  assert.deepEqual(Object.keys(files), ["untitled.py", "large.npy", "json.json"]);
  assert.ok(files["untitled.py"].length < 2000);
  if (process.env.TENSORFLOW_PYTHON) {
    const cwd = mkdtempSync(join(tmpdir(), "files-"));
    t.after(() => rmSync(cwd, { recursive: true }));
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
    const options = { cwd, encoding: "utf8", stdio: "pipe" };
    assert.match(execFileSync(process.env.TENSORFLOW_PYTHON, ["untitled.py"], options), EXPECTED);
  }

  await button(page, "Export").click();
  const { name, content } = await downloaded(page, button(page, /^Jupyter notebook/));
  await button(page, "Open").click();
  await button(page, "New document").click();
  await lists(page, []);
  await choose(page, name, content);
  await lists(page, ["json.json 12 kB", "large.npy 800 kB"]);
  await sees(page, "From an earlier run");
});
