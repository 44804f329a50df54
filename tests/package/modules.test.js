// The second modules. The conformance cases compare their answers with TensorFlow's.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import * as codecs from "tensorpad/codecs";
import * as regex from "tensorpad/regex";
import { inRoot } from "../../tools/lib/paths.js";
import { assertRefused, tf } from "./helpers.js";

const SAMPLES = inRoot("tests/page/samples/images");
const sample = (name) => Uint8Array.from(readFileSync(`${SAMPLES}/${name}`));

test("a call before a module is loaded says what to import, and works afterwards", async () => {
  const file = sample("rgb-8.png").buffer;
  const decode = () => tf.io.decodePng(file);
  const match = () => tf.strings.regexFullMatch("ab", "a.");
  assertRefused(decode, "FailedPreconditionError", /import \{ ready \} from "tensorpad\/codecs"/);
  await assert.rejects(tf.ready({ codecs: new Uint8Array(8) }), /Could not load codecs\.wasm/);
  await Promise.all([codecs.ready(), codecs.ready()]);
  assert.equal(decode().shape[2], 3);
  assertRefused(match, "FailedPreconditionError", /import \{ ready \} from "tensorpad\/regex"/);
  await regex.ready();
  assert.equal(match().item(), true);
});

test("an image whose header claims too many pixels is refused", () => {
  const png = Buffer.from(sample("rgb-8.png").buffer);
  png.writeUInt32BE(60_000, 16);
  png.writeUInt32BE(60_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  const jpeg = Buffer.from(sample("444.jpg").buffer);
  jpeg.writeUInt32BE(0xea60ea60, jpeg.indexOf("ffc0", 0, "hex") + 5);
  for (const { buffer } of [png, jpeg])
    assertRefused(
      () => tf.io.decodeImage(buffer),
      "InvalidArgumentError",
      /60000 by 60000 .* most is 50000000/,
    );
});

test("a damaged file gives pixels or names the damage", () => {
  const changes = fc.array(fc.tuple(fc.nat(700), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const options = fc.record({ channels: fc.constantFrom(0, 0, 1, 3, 4), ratio: fc.constantFrom(1, 2, 8) });
  const decodes = (name, changed, { channels, ratio }) => {
    const file = sample(name);
    for (const [at, byte] of changed) file[at % file.length] = byte;
    try {
      tf.tidy(() => {
        if (name.endsWith(".jpg"))
          tf.io.decodeJpeg(file.buffer, { channels, ratio, tryRecoverTruncated: true });
        else tf.io.decodeImage(file.buffer, { channels });
      });
    } catch (error) {
      assert.equal(error.name, "InvalidArgumentError", error.message);
    }
  };
  const numRuns = Number(process.env.TENSORPAD_RUNS ?? 1000);
  fc.assert(fc.property(fc.constantFrom(...readdirSync(SAMPLES)), changes, options, decodes), {
    seed: 1,
    numRuns,
  });
});

test("a pattern that would exhaust the stack, the memory or one's patience is refused", () => {
  for (const pattern of [
    "(".repeat(10_000),
    `${"(".repeat(90)}a${`${"*(?i)".repeat(90)})`.repeat(90)}`,
    `(?i)${"\\pL".repeat(10_000)}`,
    `[${"[:".repeat(400_000)}`,
    "\\pL{1000}",
    ".".repeat(1_000_000),
  ])
    assertRefused(() => tf.strings.regexFullMatch("a", pattern), "InvalidArgumentError", /too large/);
  const deepest = `${"(".repeat(100)}a${"b|c)*".repeat(100)}`;
  assert.equal(tf.strings.regexFullMatch("c", deepest).item(), true);
});

test("a replacement that grows too long is refused", () => {
  const long = "a".repeat(20_000);
  assertRefused(() => tf.strings.regexReplace(long, "a", long), "ResourceExhaustedError", /256 MiB/);
});
