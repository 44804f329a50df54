import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { addDataSet, addedDataSets } from "../../tools/python/data-sets.js";

const FILES = { "imdb.npz": "reviews", "imdb_word_index.json": "words" };
const HASHES = {
  "imdb.npz": [createHash("sha256").update("reviews").digest("hex")],
  "imdb_word_index.json": [createHash("md5").update("words").digest("hex")],
};

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "data-sets-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const contentsIn = (site) =>
  Object.values(addedDataSets(site).imdb.files).map((it) => readFileSync(it, "utf8"));

test("a data set is added from a folder, whole or not at all", async (t) => {
  const [from, site] = [scratch(t), scratch(t)];
  writeFileSync(join(from, "imdb.npz"), "reviews");
  await assert.rejects(addDataSet("imdb", HASHES, from, site), /has no file called imdb_word_index.json/);
  writeFileSync(join(from, "imdb_word_index.json"), "wor");
  await assert.rejects(addDataSet("imdb", HASHES, from, site), /imdb_word_index.json has the hash/);
  assert.equal(existsSync(join(site, "imdb")), false);
  assert.deepEqual(addedDataSets(site), {});
  writeFileSync(join(from, "imdb_word_index.json"), "words");
  await addDataSet("imdb", HASHES, from, site);
  assert.deepEqual(contentsIn(site), ["reviews", "words"]);
});

test("a gzip file that was compressed anew is known by its content", async (t) => {
  const [from, site] = [scratch(t), scratch(t)];
  const hashes = { "a.gz": ["0".repeat(64), ...HASHES["imdb.npz"]] };
  writeFileSync(join(from, "a.gz"), gzipSync("others"));
  await assert.rejects(addDataSet("set", hashes, from, site), /a.gz has the hash/);
  writeFileSync(join(from, "a.gz"), gzipSync("reviews"));
  await addDataSet("set", hashes, from, site);
  assert.ok(existsSync(join(site, "set", "a.gz")));
});

test("a data set is added from a server", async (t) => {
  const server = createServer(({ url }, response) => {
    const content = FILES[url.replace("/sets/", "")];
    response.writeHead(content ? 200 : 404, { connection: "close" }).end(content);
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const [address, site] = [`http://127.0.0.1:${server.address().port}`, scratch(t)];
  await assert.rejects(addDataSet("imdb", HASHES, address, site), /imdb.npz: the server answered 404/);
  await addDataSet("imdb", HASHES, `${address}/sets`, site);
  assert.deepEqual(contentsIn(site), ["reviews", "words"]);
});
