// Compiles the programs of examples/ under strict TypeScript, and runs them as their users do.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as codecs from "tensorpad/codecs";
import { inRoot } from "../../../tools/lib/paths.js";
import { runPackage } from "../../../tools/lib/run.js";
import { tf } from "../helpers.js";

runPackage("typescript", "tsc", ["--project", "examples"]);
const folder = mkdtempSync(join(tmpdir(), "tensorpad-"));
after(() => rmSync(folder, { recursive: true, force: true }));

const write = (name, bytes) => writeFileSync(join(folder, name), bytes);
const read = (name) => readFileSync(join(folder, name));
const run = async (program, ...args) =>
  (
    await promisify(execFile)(process.execPath, [inRoot(`build/examples/${program}.js`), ...args], {
      cwd: folder,
    })
  ).stdout;

function idx(tensor) {
  const header = Buffer.alloc(4 + 4 * tensor.rank);
  for (const [index, word] of [0x800 + tensor.rank, ...tensor.shape].entries())
    header.writeUInt32BE(word, 4 * index);
  return Buffer.concat([header, tensor.cast("uint8").data()]);
}

/** Made-up digits: ten patterns of blocks, each with its own noise. */
function writeDigits(part, count, pack) {
  const patterns = tf.image.resize(
    tf.random.statelessUniform([10, 4, 4, 1], [1, 2]).round(),
    [28, 28],
    "nearest",
  );
  const labels = tf.range(count).floormod(10);
  const noise = tf.random.statelessUniform([count, 28, 28], [count, 0]);
  pack(
    `${part}-images-idx3-ubyte`,
    idx(patterns.squeeze().gather(labels).multiply(180).add(noise.multiply(70))),
  );
  pack(`${part}-labels-idx1-ubyte`, idx(labels));
}

test("the digit classifier learns from a folder or an address, and saves its weights", async () => {
  writeDigits("train", 330, (name, bytes) => write(`${name}.gz`, gzipSync(bytes)));
  writeDigits("t10k", 50, write);
  const output = await run("digits/main", ".", "weights.safetensors", "3");
  assert.match(
    output,
    /^(epoch \d: loss \d\.\d+\n){3}weights.safetensors gets 100.0% of the test images right\n$/,
  );
  assert.deepEqual(tf.io.decodeSafetensors(read("weights.safetensors")).kernel3.shape, [800, 10]);

  const server = createServer(({ url }, response) =>
    existsSync(join(folder, url)) ? response.end(read(url)) : response.writeHead(404).end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    assert.equal(
      await run("digits/main", `http://127.0.0.1:${server.address().port}/`, "weights.safetensors", "3"),
      output,
    );
  } finally {
    server.close();
  }

  write("train-labels-idx1-ubyte.gz", idx(tf.zeros([330])).subarray(0, 100));
  await assert.rejects(run("digits/main", "."), /has 92 elements, but its header says \[330\]/);
  await assert.rejects(run("digits/main", "elsewhere"), /elsewhere has none of t10k-images/);
});

test("the image pipeline finds the one edge of a picture", async () => {
  await codecs.ready();
  const halves = tf.concat([tf.zeros([40, 512, 3]), tf.fill([40, 512, 3], 200)], 1);
  write("halves.png", tf.io.encodePng(halves.cast("uint8")).data()[0]);
  assert.equal(await run("edges", "halves.png", "edges.png"), "wrote edges.png, 512 by 20 pixels\n");
  const edges = tf.io.decodePng(Uint8Array.from(read("edges.png")).buffer);
  assert.equal(edges.at(":, 255:257").reduceMin().item(), 255);
  assert.deepEqual(
    [":, :252", ":, 260:"].map((plain) => edges.at(plain).reduceMax().item()),
    [0, 0],
  );
});

test("PCA recovers the axes of a table that was turned and shifted", async () => {
  const along = [
    [4, 0, 0],
    [-4, 0, 0],
    [0, 3, 0],
    [0, -3, 0],
  ];
  const turn = [
    [0.6, 0, 0.8],
    [0, 1, 0],
    [-0.8, 0, 0.6],
  ];
  write("table.npy", tf.io.encodeNpy(tf.matmul(along, turn).add([5, 6, 7])));
  assert.match(await run("pca", "table.npy", "projected.npy"), /1 explains 64.0%.*\n.*2 explains 36.0%/);
  const error = tf.io
    .decodeNpy(read("projected.npy"))
    .abs()
    .subtract(along.map((row) => row.slice(0, 2).map(Math.abs)));
  assert.ok(error.abs().reduceMax().item() < 1e-5, String(error));
});
