// The files here were written by record.py, and the .npy files by NumPy too.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { assertRefused, assertTensor, tf } from "../helpers.js";

const { encodeNpy, decodeNpy, encodeNpz, decodeNpz, encodeSafetensors, decodeSafetensors } = tf.io;
const NPY = "../../page/samples/npy/";
const sample = (name) => readFileSync(new URL(name, import.meta.url));
const counted = (dtype) => tf.range(6).reshape([2, 3]).cast(dtype);
const contents = (x) => [x.dtype, x.shape, x.data()];
const allContents = (tensors) => new Map(Object.entries(tensors).map(([name, x]) => [name, contents(x)]));
const changed = (file, from, to) =>
  Buffer.from(Buffer.from(file).toString("latin1").replace(from, to), "latin1");

test("NumPy's .npy files are read, and written byte for byte", () => {
  for (const name of readdirSync(new URL(NPY, import.meta.url))) {
    const [file, dtype] = [sample(NPY + name), name.split("-")[0]];
    const expected = /bytes|str/.test(dtype) ? tf.strings.asString(counted("int32")) : counted(dtype);
    assert.deepEqual(contents(decodeNpy(file)), contents(expected), name);
    if (expected.dtype !== "string" && name.endsWith("little-C.npy"))
      assert.deepEqual(Buffer.from(encodeNpy(expected)), file);
  }
});

for (const name of ["stored.npz", "compressed.npz"]) {
  test(`NumPy's ${name} is read`, () => {
    const { text, "dense/kernel:0": kernel, ...rest } = decodeNpz(sample(name));
    assertTensor(text, "string", ["é", "", "a😀"]);
    assert.deepEqual(contents(kernel), contents(tf.range(24).cast("float32").reshape([2, 3, 4])));
    assert.equal(Object.keys(rest).length, 14);
    for (const [dtype, x] of Object.entries(rest)) assert.deepEqual(contents(x), contents(counted(dtype)));
  });
}

test("the safetensors package's files are read, and written byte for byte", () => {
  const tensors = decodeSafetensors(sample("all.safetensors"));
  assert.equal(Object.keys(tensors).length, 14);
  for (const [dtype, x] of Object.entries(tensors)) assert.deepEqual(contents(x), contents(counted(dtype)));
  assert.deepEqual(Buffer.from(encodeSafetensors(tensors)), sample("all.safetensors"));
  const odd = { '"é"\n': tf.constant(Number.NaN), empty: tf.zeros([0, 3], "int32") };
  assert.deepEqual(allContents(decodeSafetensors(sample("odd.safetensors"))), allContents(odd));
});

const python = process.env.TENSORFLOW_PYTHON;
test("NumPy reads our .npz files", { skip: !python && "TENSORFLOW_PYTHON is not set" }, () => {
  const program =
    "import io, sys, numpy; print(ascii({k: v.tolist() for k, v in numpy.load(io.BytesIO(sys.stdin.buffer.read())).items()}))";
  for (const compressed of [false, true]) {
    const input = encodeNpz({ "a/b:0": counted("int8"), é: ["x", "yz"], n: 1.5 }, { compressed });
    assert.equal(
      execFileSync(python, ["-c", program], { input, encoding: "utf8" }).trim(),
      "{'a/b:0': [[0, 1, 2], [3, 4, 5]], '\\xe9': [b'x', b'yz'], 'n': 1.5}",
    );
  }
});

test("names, variables, Maps and views of a larger buffer survive", () => {
  const names = ["__proto__", "", "../a\\b", "x.npy", "größe", "a/"];
  const tensors = new Map(names.map((name, at) => [name, new tf.Variable([at, Number.NaN, -0])]));
  const expected = allContents(Object.fromEntries(tensors));
  for (const [file, decode] of [
    [encodeSafetensors(tensors), decodeSafetensors],
    [encodeNpz(tensors), decodeNpz],
    [encodeNpz(tensors, { compressed: true }), decodeNpz],
  ]) {
    const within = new DataView(Uint8Array.of(1, ...file, 2).buffer, 1, file.length);
    for (const bytes of [file.buffer, within]) assert.deepEqual(allContents(decode(bytes)), expected);
  }
  assert.deepEqual([decodeNpz(encodeNpz({})), decodeSafetensors(encodeSafetensors({}))], [{}, {}]);
});

test("compression shrinks a file", () => {
  const zeros = tf.zeros([100_000]);
  const file = encodeNpz({ zeros }, { compressed: true });
  assert.ok(file.length < 1000);
  assert.deepEqual(contents(decodeNpz(file).zeros), contents(zeros));
});

test("a header that lies, and a wrong argument, are refused by their cause", () => {
  const x = counted("float32");
  const [npy, safe, npz] = [encodeNpy(x), encodeSafetensors({ x, y: x }), encodeNpz({ x, y: x })];
  const inflated = Buffer.from(encodeNpz({ x }, { compressed: true }));
  inflated.writeUInt32LE(2e9, inflated.indexOf("PK\x01\x02") + 24);
  for (const [read, words] of [
    [
      () => decodeNpy(changed(npy, "(2, 3), }      ", "(20000, 30000)}")),
      /needs 2,400,000,000 bytes, and 24/,
    ],
    [() => decodeNpy(changed(changed(npy, "<f4", "|S0"), "(2, 3), }      ", "(20000, 30000)}")), /no length/],
    [() => decodeNpy(safe), /io.decodeNpy cannot read the file. It is not a .npy file/],
    [() => decodeNpz(changed(npz, "(2, 3)", "(9, 9)")), /"x": It is cut short/],
    [() => decodeNpz(changed(npz, "(2, 3)", "(3, 2)")), /"x": It is damaged: its checksum/],
    [() => decodeNpz(changed(npz, /y\.npy/g, "x.npy")), /two arrays called "x"/],
    [() => decodeNpz(inflated), /damaged/],
    [() => decodeSafetensors(changed(safe, "[2,3]", "[9,9]")), /"x": Its shape needs 324 bytes/],
    [() => decodeSafetensors(changed(safe, "[24,48]", "[20,44]")), /overlap/],
    [() => decodeSafetensors(changed(safe, '"F32"', '"F4" ')), /type F4/],
    [() => decodeSafetensors(Uint8Array.of(...safe, 0)), /too long/],
    [() => decodeSafetensors(safe.with(7, 255)), /its header needs/],
  ])
    assertRefused(read, "DataLossError", words);
  assertRefused(() => decodeNpy("x.npy"), "TypeError", /Read the file first/);
  assertRefused(() => encodeNpz(x), "TypeError", /by name/);
  assertRefused(() => encodeNpz({ x }, { compress: true }), "TypeError", /'compress'/);
  assertRefused(() => encodeSafetensors({ words: ["a"] }), "TypeError", /"words".*dtype string/);
  assertRefused(() => encodeSafetensors({ x, rate: null }), "ValueError", /"rate"/);
  assertRefused(() => encodeSafetensors({ __metadata__: x }), "ValueError", /for itself/);
});

for (const [name, decode] of [
  [`${NPY}str-big-C.npy`, decodeNpy],
  ["stored.npz", decodeNpz],
  ["compressed.npz", decodeNpz],
  ["all.safetensors", decodeSafetensors],
]) {
  test(`${name} is refused when cut, and read or refused when changed`, () => {
    const file = sample(name);
    const place = fc.nat(file.length - 1);
    const check = (end, changes) => {
      assert.throws(() => decode(file.subarray(0, end)), tf.errors.DataLossError);
      const copy = Buffer.from(file);
      for (const [at, byte] of changes) copy[at] = byte;
      try {
        tf.dispose(decode(copy));
      } catch (error) {
        assert.ok(error instanceof tf.errors.DataLossError, error);
      }
    };
    const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 });
    fc.assert(fc.property(place, changes, check), { seed: 1, numRuns: 300 });
  });
}

test("what data() gives makes the same tensor again, for every dtype", () => {
  for (const dtype of Object.values(tf.DType).filter((name) => name !== "resource")) {
    const numbers = dtype.startsWith("complex") ? tf.complex(counted("float32"), -7) : counted("int32");
    const whole =
      dtype === "string"
        ? tf.constant(Array(2).fill(["é", "", Uint8Array.of(255, 0).buffer]))
        : dtype.startsWith("q")
          ? numbers.cast(dtype.slice(1)).bitcast(dtype)
          : numbers.cast(dtype);
    for (const x of [whole, whole.gather(1).gather(2), whole.gather(new Int32Array())])
      assert.deepEqual(contents(tf.constant(x.data(), x.dtype, x.shape)), contents(x));
  }
  assert.equal(tf.constant(Float32Array.of(1, 2), "complex64").size, 2);
});
