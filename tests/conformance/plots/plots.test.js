// The stand-ins for matplotlib's compiled modules, Pillow and kiwisolver, against the real ones' answers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../../tools/lib/files.js";
import { inRoot } from "../../../tools/lib/paths.js";
import { prepare, readLines, runCases } from "../../../tools/python/run-cases.js";

const FOLDER = "tests/conformance/plots";
const recorded = readLines(inRoot(FOLDER, "answers.jsonl"));
const subjects = [...new Set(recorded.map(({ name }) => name.split(".")[0]))];

const files = [
  ...filesIn(FOLDER).filter((it) => it.endsWith(".py")),
  ...filesIn("tests/page/samples/images"),
];
const contents = files.map((it) => [
  relative(inRoot(), it).replaceAll("\\", "/"),
  readFileSync(it, "base64"),
]);
const COPY_FILES = `import base64, pathlib, sys
for name, content in ${JSON.stringify(contents)}:
    path = pathlib.Path("/tmp", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(base64.b64decode(content))
sys.path.append("/tmp/${FOLDER}")
import probing`;

const PLOT = "import matplotlib.pyplot as plt, numpy as np; from PIL import Image";
const REFUSALS = {
  "plt.tricontour([0, 1, 0, 1], [0, 0, 1, 1], [1, 2, 3, 4])": /cannot compute triangulations/,
  "plt.xkcd(); plt.plot([1, 2]); plt.savefig('a.svg')": /cannot draw sketched lines/,
  "plt.plot([1, 2]); plt.savefig('a.jpg')": /lacks a writer of JPEG files. Save as PNG/,
  "plt.figure(figsize=(300, 300)); plt.savefig('a.png')": /30000x30000 pixels is too large/,
  "from PIL import ImageDraw": /lacks `PIL.ImageDraw`/,
  "Image.new('L', (2, 2)).filter(None)": /lacks `Image.filter`/,
  "import io; Image.open(io.BytesIO(b'not an image'))": /cannot identify image file/,
};
const MEDDLE = `plt.style.use("ggplot"); plt.figure(); plt.title = "Loss"
plt.colormaps.register(plt.get_cmap("gray"), name="mine")`;
const LOOK = `import os
plt.rcParams["axes.grid"], plt.get_fignums(), callable(plt.title), "mine" in plt.colormaps, plt.get_backend(), \\
    [name for name in os.listdir() if name.startswith(".")]`;

await prepare();
const programs = [
  [COPY_FILES, ...subjects.map((subject) => `print(probing.answers("${subject}"), end="")`)],
  [PLOT, MEDDLE],
  [PLOT, LOOK],
  ...Object.keys(REFUSALS).map((code) => [PLOT, code]),
];
const [probed, meddled, looked, ...refused] = await runCases(programs.map((cells, id) => ({ id, cells })));
const lines = probed.results.flatMap(({ stdout }) => stdout.split("\n").filter(Boolean));
const answers = new Map(lines.map((line) => JSON.parse(line)).map(({ name, answer }) => [name, answer]));

function assertClose(actual, expected, tolerance, place) {
  if (Array.isArray(expected) && actual?.length === expected.length)
    for (const [at, each] of expected.entries()) assertClose(actual[at], each, tolerance, `${place}[${at}]`);
  else if (typeof expected !== "number" || !(Math.abs(actual - expected) <= tolerance + 1e-7))
    assert.equal(actual, expected, `${place} is ${actual}, not ${expected}`.slice(0, 300));
}

test("every probe runs, and has a recorded answer", () => {
  assert.deepEqual(
    probed.results.flatMap(({ error }) => error ?? []),
    [],
  );
  assert.deepEqual(
    [...answers.keys()],
    recorded.map(({ name }) => name),
  );
});

for (const { name, tolerance, answer } of recorded)
  test(name, () => assertClose(answers.get(name), answer, tolerance, "the answer"));

test("a case inherits no figure or setting, and the working folder stays clean", () => {
  assert.equal(meddled.results[1].error, null);
  assert.equal(looked.results[1].value, "(False, [], True, False, 'agg', [])");
});

test("what a stand-in cannot do is an error that says so", () => {
  for (const [at, pattern] of Object.values(REFUSALS).entries())
    assert.match(refused[at].results[1].error?.message, pattern);
});
