// The files in samples/version-1/ and version-2/ stand for what people have saved and sent. They must never be changed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { InputError } from "../../www/common/problems.ts";
import { readBundle, writeBundle } from "../../www/document/bundle.ts";
import { newDocument } from "../../www/document/format.ts";
import { decodeLink, encodeLink } from "../../www/document/link.ts";
import { catalogOf } from "../../www/engine/catalog.ts";
import { LESSONS } from "../../www/lessons/index.ts";
import { entries, numbersOf, runBundle } from "./helpers/engine.js";
import { read, refuses, sample } from "./helpers/samples.js";

const FILE = sample("version-1/document.tensorpad.json");
const LINK = String(sample("version-1/link.txt")).trim().replace("#doc=", "");

const FORMS = {
  "a file": () => read("a.json", FILE).bundle,
  "a link": () => decodeLink(LINK),
  "a link that mail has wrapped": () => decodeLink(`${LINK.replace(/.{72}/g, "$& ")}).`),
  "a file that is saved again": () => read("a.json", writeBundle(FORMS["a file"]())).bundle,
  "a link that is shared again": async () => decodeLink(await encodeLink(FORMS["a file"]())),
};

for (const [form, open] of Object.entries(FORMS)) {
  test(`version 1 opens from ${form}`, async () => {
    const bundle = await open();
    const { title, tf1, lesson, steps, cells } = bundle.doc;
    assert.deepEqual(numbersOf(runBundle(bundle).at(-1)), [6, 5, 20, 10, 2, 1]);
    assert.deepEqual(
      [title, tf1, lesson, steps[6].note, steps[8].view],
      ["A sample", true, "sessions", "Stacks `p` too.", "Table"],
    );
    assert.deepEqual(
      cells.map(({ kind, source }) => `${kind} ${source}`),
      ["markdown Café **words**", "code tf.Session()"],
    );
  });
}

test("version 1 becomes version 2, and what were unknown keys in it stay unknown", () => {
  const cells = [{ source: "1", metadata: 5, attachments: "k", result: { outputs: [] } }];
  const bundle = readBundle({ tensorpad: 1, cells, folder: "mine", metadata: 5 });
  assert.deepEqual(JSON.parse(writeBundle(bundle)), {
    ...{ tensorpad: 2, title: "", mode: "eager", tf1: false, steps: [] },
    cells: [{ kind: "code", source: "1" }],
  });
});

const fileOfVersion2 = () => read("a.json", sample("version-2/document.tensorpad.json")).bundle;
const PRINTED = { count: 3, outputs: [{ output_type: "stream", name: "stdout", text: "1,2\n" }] };

for (const [form, open, result] of [
  ["a file", fileOfVersion2, PRINTED],
  ["a file that is saved again", () => read("a.json", writeBundle(fileOfVersion2())).bundle, PRINTED],
  ["a link", () => decodeLink(String(sample("version-2/link.txt")).replace("#doc=", ""))],
  ["a link made of the file", async () => decodeLink(await encodeLink(fileOfVersion2()))],
]) {
  test(`version 2 opens from ${form}`, async () => {
    const { doc, attachments, results } = await open();
    const [text, code, raw] = doc.cells;
    assert.deepEqual(
      [doc.metadata, text.jupyterId, code.metadata, raw.kind, results?.get(code.id)],
      [{ course: "Tensors" }, "intro", { tags: ["check"] }, "raw", result],
    );
    assert.deepEqual(Object.keys(JSON.parse(attachments.get(text.attachments))), ["dot.svg"]);
    assert.deepEqual(
      doc.folder.map(({ name, key }) => [name, Buffer.from(attachments.get(key).bytes).toString()]),
      [["data.csv", "1,2\n"]],
    );
  });
}

test("a link carries no outputs", async () => {
  const json = String(inflateSync(Buffer.from(await encodeLink(fileOfVersion2()), "base64url")));
  assert.match(json, /data\.csv/);
  assert.doesNotMatch(json, /stdout/);
});

test("every function, parameter and lesson that version 1 can name is still there", () => {
  const catalog = catalogOf(entries);
  const lacking = String(sample("version-1/names.txt"))
    .trim()
    .split("\n")
    .filter((line) => {
      const [op, ...parameters] = line.split(" ");
      if (op === "#lesson") return !parameters.every((id) => LESSONS.some((lesson) => lesson.id === id));
      const present = catalog.get(op)?.parameters.map(({ name }) => name);
      return !present || !parameters.every((name) => present.includes(name));
    });
  assert.deepEqual(lacking, []);
});

test("a document that is newer, damaged or too long says which", () => {
  const withData = (data) => ({ files: { k: { dtype: "int8", shape: [1], base64: "AQ==", ...data } } });
  for (const [content, words] of [
    [{ tensorpad: 3, steps: "anything" }, /newer version/],
    [{ steps: [{ op: 3 }] }, /damaged at "steps.0.op"/],
    [{ steps: Array(1001).fill({}) }, /more than 1,000 steps/],
    [withData({ dtype: '"); x("' }), /damaged at "files"/],
    [withData({ shape: [2] }), /does not fill its shape/],
  ])
    refuses(() => readBundle({ tensorpad: 1, ...content }), words);
});

test("only a constant takes a file", () => {
  const [{ status }] = runBundle(
    readBundle({ tensorpad: 1, steps: [{ op: "abs", file: { key: "k", name: "a" } }], files: { k: "1" } }),
  );
  assert.match(status, /Only `constant`/);
});

test("every cut or changed link is refused", async () => {
  const link = await encodeLink({ doc: newDocument({ title: "A title" }), attachments: new Map() });
  for (let at = 0; at < link.length - 1; at++) {
    await assert.rejects(decodeLink(link.slice(0, at)), InputError);
    if (at < link.length - 8)
      await assert.rejects(
        decodeLink(link.slice(0, at) + (link[at] === "A" ? "g" : "A") + link.slice(at + 1)),
        InputError,
      );
  }
});

test("a stranger's document cannot name the data of a saved one", () => {
  const { doc } = readBundle(
    JSON.parse(
      writeBundle({
        doc: newDocument({ steps: [{ op: "constant", file: { key: "mine", name: "a" } }] }),
        attachments: new Map(),
      }),
    ),
  );
  assert.notEqual(doc.steps[0].file.key, "mine");
  const cells = [{ source: "", id: "mine", attachments: "mine" }];
  const other = readBundle({ tensorpad: 2, cells, folder: [{ name: "a", key: "mine" }] });
  assert.doesNotMatch(JSON.stringify(other.doc), /mine/);
});
