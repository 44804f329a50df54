// A tensor that is saved as CSV or .npy reads back with its own values.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import Papa from "papaparse";
import { writeCsv } from "../../www/files/csv.ts";
import { readNpy } from "../../www/files/npy.ts";
import { elementBytes } from "../../www/tensors/layout.ts";
import { engine, run, source, tensorOf, textsOf } from "./helpers/engine.js";
import { runValues } from "./helpers/samples.js";

const INTEGERS = [8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`]);
const DTYPES = [...INTEGERS, "float16", "bfloat16", "float32", "float64", "complex64", "complex128", "bool"];
const SIZE = 12;

/** Any bits at all, as a 4 × 3 tensor `x`. More steps may follow. */
function withBits(dtype, bytes, ...more) {
  const width = elementBytes(dtype);
  const value = `[${bytes.map((byte) => (dtype === "bool" ? byte % 2 : byte))}]`;
  return run([
    ["bytes", "constant", { value, dtype: "uint8", shape: width === 1 ? "[4, 3]" : `[4, 3, ${width}]` }],
    dtype === "bool"
      ? ["x", "cast", { x: "bytes", dtype }]
      : ["x", "bitcast", { input: "bytes", type: dtype }],
    ...more,
  ]).slice(1);
}

const forAnyBits = (dtype, check) => {
  const length = SIZE * elementBytes(dtype);
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0x80, 0xff));
  return fc.assert(fc.asyncProperty(fc.array(byte, { minLength: length, maxLength: length }), check), {
    seed: 1,
    numRuns: 20,
  });
};

const csvOf = async (result) => (await writeCsv(tensorOf(result), source)).join("");

for (const dtype of DTYPES) {
  // A reader knows nothing of 16-bit floats, so it must get their very values.
  const readAs = dtype.endsWith("float16") ? "float64" : dtype;

  test(`a CSV of ${dtype} reads back as the tensor`, () =>
    forAnyBits(dtype, async (bytes) => {
      const [saved, widened] = withBits(dtype, bytes, ["wide", "cast", { x: "x", dtype: readAs }]);
      const expected = textsOf(widened);
      const rows = Papa.parse((await csvOf(saved)).trimEnd()).data;
      const [back] = run([["x", "constant", { value: `[${rows.map((row) => `[${row}]`)}]`, dtype: readAs }]]);
      assert.deepEqual([tensorOf(back).shape, textsOf(back)], [[4, 3], expected]);
    }));

  test(`a .npy of ${dtype} reads back as the tensor`, () =>
    forAnyBits(dtype, async (bytes) => {
      const stored = dtype === "bfloat16" ? "float32" : dtype;
      const [saved, widened] = withBits(dtype, bytes, ["wide", "cast", { x: "x", dtype: stored }]);
      const expected = [stored, [4, 3], textsOf(widened)];
      const back = runValues(readNpy(engine.npy(tensorOf(saved))));
      assert.deepEqual([tensorOf(back).dtype, tensorOf(back).shape, textsOf(back)], expected);
    }));
}

test("a CSV of 16-bit floats holds their values, and not the shortest digits that tell them apart", async () => {
  const csv = (value, dtype) => csvOf(run([["x", "constant", { value, dtype }]])[0]);
  assert.equal(await csv("[[1032, -0.0, nan]]", "bfloat16"), "1032.0,-0.0,nan\r\n");
  assert.equal(await csv("[65504, 0.1]", "float16"), "65504.0\r\n0.0999755859375\r\n");
});
