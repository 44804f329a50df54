// A notebook's files in documents, links and archives.
import assert from "node:assert/strict";
import { createCipheriv } from "node:crypto";
import { test } from "node:test";
import { zipSync } from "fflate";
import { asAttachment, checkRoom, MAX_FOLDER_BYTES } from "../../www/document/folder.ts";
import { MAX_FILES, newDocument } from "../../www/document/format.ts";
import { decodeLink, fitLink } from "../../www/document/link.ts";
import { pathOf } from "../../www/document/paths.ts";
import { readArchive } from "../../www/files/archive.ts";

const noise = (size, seed) =>
  createCipheriv("aes-128-ctr", Buffer.alloc(16, seed), Buffer.alloc(16)).update(Buffer.alloc(size));

test("a link takes the files that fit once they are compressed, and keeps the names of the others", async () => {
  const files = {
    small: noise(300_000, 1),
    noisy: noise(600_000, 2),
    plain: Buffer.alloc(3_000_000),
    huge: Buffer.alloc(7_000_000),
  };
  const { text, leftOut } = await fitLink({
    doc: newDocument({
      folder: ["small", "noisy", "plain"].map((name) => ({ name, key: name })),
      steps: [{ op: "constant", file: { name: "huge", key: "huge" } }],
    }),
    attachments: new Map(Object.entries(files).map(([key, bytes]) => [key, asAttachment(bytes)])),
  });
  assert.deepEqual(leftOut, ["noisy", "huge"]);
  const { doc, attachments } = await decodeLink(text);
  assert.deepEqual(
    doc.folder.map(({ name, key }) => [name, attachments.get(key)?.bytes.length]),
    [
      ["small", 300_000],
      ["noisy", undefined],
      ["plain", 3_000_000],
    ],
  );
});

test("no name leads out of the folder", () => {
  for (const name of ["../a", "/a", "a//b", "a/", "", "a\\b", "a/./b"])
    assert.throws(() => newDocument({ folder: [{ name, key: "k" }] }), /damaged at "folder.0.name"/);
  assert.deepEqual(["../../a", "data\\a.csv", "e\u0301.csv"].map(pathOf), ["a", "data/a.csv", "é.csv"]);
});

test("the limits name themselves", () => {
  checkRoom([MAX_FOLDER_BYTES]);
  assert.throws(() => checkRoom([MAX_FOLDER_BYTES, 2e7]), /200 MB, and the limit is 180 MB/);
  assert.throws(() => checkRoom(Array(MAX_FILES + 1).fill(0)), /at most 1,000 files/);
});

async function opened(name, texts) {
  const entries = Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]);
  const { doc } = await readArchive(new File([zipSync(Object.fromEntries(entries))], name));
  return [doc.cells[0].source, ...doc.folder.map((file) => file.name)];
}

test("an archive opens as its program with the other files, however it was packed", async () => {
  const mac = {
    "lab/": "",
    "lab/main.py": "1",
    "lab/data/a.csv": "",
    "lab/.DS_Store": "",
    "__MACOSX/lab/._a": "",
  };
  assert.deepEqual(await opened("Archive.zip", mac), ["1", "data/a.csv"]);
  assert.deepEqual(await opened("a.ZIP", { "main.py": "1", "data\\a.csv": "" }), ["1", "data/a.csv"]);
  assert.deepEqual(await opened("lab (2).zip", { "util.py": "2", "lab.py": "1" }), ["1", "util.py"]);
  await assert.rejects(opened("a.zip", { "b.py": "1", "c.py": "2" }), /no notebook or script, or several/);
  await assert.rejects(readArchive(new File(["PK\x03\x04"], "a.zip")), /damaged/);
});
