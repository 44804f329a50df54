// What a checkpoint does with damaged files, where TensorFlow may restore a part before it fails.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { prepare, runCases } from "../../tools/python/run-cases.js";

const SAVED = `import base64, os, pathlib, tempfile, tensorflow as tf
os.chdir(tempfile.mkdtemp())
net = tf.Module()
net.weights = [tf.Variable([1.5, -2.0]), tf.Variable(["a", "bc"])]
checkpoint = tf.train.Checkpoint(net=net)
checkpoint.write("sample")
files = sorted(pathlib.Path().iterdir())`;

async function shown(source) {
  await prepare();
  const [{ results }] = await runCases([{ id: "checkpoints", cells: [SAVED, source] }]);
  assert.deepEqual(
    results.map(({ error }) => error),
    [null, null],
  );
  return results[1].value;
}

test("the bytes that are written are those that TensorFlow was recorded to read", async () => {
  const cases = readFileSync(new URL("cases/checkpoints.cases", import.meta.url), "utf8");
  const written = await shown(
    `{file.suffix: base64.b64encode(file.read_bytes()).decode() for file in files}`,
  );
  assert.ok(cases.includes(`written_by_tensorpad = ${written}\n`), written);
});

test("a file that is cut or changed anywhere restores everything rightly, or nothing", async () => {
  const outcomes = await shown(`outcomes = set()
for file in files:
    whole = file.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x21]) + whole[at + 1:]):
            file.write_bytes(damaged)
            net.weights[0].assign([0, 0]), net.weights[1].assign(["", ""])
            try:
                outcome = type(checkpoint.read("sample")).__name__
            except tf.errors.OpError as error:
                outcome = type(error).__name__
            outcomes.add((outcome, str([weight.numpy().tolist() for weight in net.weights])))
    file.write_bytes(whole)
sorted(outcomes)`);
  assert.equal(
    outcomes,
    `[('CheckpointLoadStatus', "[[1.5, -2.0], [b'a', b'bc']]"), ('DataLossError', "[[0.0, 0.0], [b'', b'']]")]`,
  );
});

test("a variable that does not fit leaves the others as they were", async () => {
  const kept = await shown(`net.weights = [tf.Variable([0.0, 0.0]), tf.Variable(["only one"])]
try:
    checkpoint.read("sample")
except ValueError:
    kept = net.weights[0].numpy().tolist()
kept`);
  assert.equal(kept, "[0.0, 0.0]");
});
