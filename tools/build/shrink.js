import { readFileSync, writeFileSync } from "node:fs";
import { withUniformFrames } from "./frames.js";
import { namedInOrderOfLikeness } from "./neighbours.js";

/** Rust's functions that only panic, or print for a panic. Their names are those of the name section. */
const PANICS =
  /^<?(core|alloc|std|hashbrown)\b.*(::panicking::\w|_fail(ed)?\b|::panic_|capacity_overflow|handle_(alloc_)?error)|fmt::Debug>::fmt/;
const LOCATION_BYTES = 16;
const FEATURES = [
  "SIMD128",
  "BulkMemory",
  "BulkMemoryOpt",
  "NontrappingFPToInt",
  "SignExt",
  "ReferenceTypes",
  "Multivalue",
  "MutableGlobals",
  "CallIndirectOverlong",
];

/** Optimizes a wasm file in place, for its size once gzipped. Names let a profiler read it. */
export async function shrink(path, { keepNames = false } = {}) {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(withoutSourceLocations(binaryen, readFileSync(path)));
  module.setFeatures(features(binaryen));

  // A panic aborts, and nothing reads its message, so a trap does the same in far less code.
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    const { name, body } = binaryen.getFunctionInfo(reference);
    if (body && PANICS.test(name)) binaryen.Function.setBody(reference, module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Only a stack about to overflow reaches the first kilobyte, so small offsets may fold into loads.
  binaryen.setLowMemoryUnused(true);
  // Separate functions lie beside their likes, and so compress better than inlined ones.
  binaryen.setOneCallerInlineMaxSize(8);
  // These save bytes that gzip would have saved more cheaply.
  for (const pass of ["merge-similar-functions", "memory-packing"]) binaryen.addPassToSkip(pass);
  module.optimize();
  module.optimize();
  const uniform = withUniformFrames(binaryen, module);
  module.dispose();
  uniform.runPasses(["reorder-functions", "strip-producers", "strip-target-features"]);
  if (!uniform.validate()) throw new Error(`${path} is not valid once optimized`);
  binaryen.setDebugInfo(keepNames);
  const optimized = Buffer.from(uniform.emitBinary());
  uniform.dispose();
  writeFileSync(path, keepNames ? optimized : reordered(binaryen, optimized));
}

function reordered(binaryen, wasm) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  const imported = imports.filter(({ kind }) => kind === "function").length;
  const module = binaryen.readBinary(namedInOrderOfLikeness(wasm, imported));
  module.setFeatures(features(binaryen));
  module.runPasses(["reorder-functions-by-name", "strip-target-features"]);
  const bytes = module.emitBinary();
  module.dispose();
  return bytes;
}

const features = (binaryen) => FEATURES.reduce((all, name) => all | binaryen.Features[name], 0);

/** Zeroes each record of file name, line and column that Rust embeds for a panic, and the name. */
function withoutSourceLocations(binaryen, file) {
  const module = binaryen.readBinary(file);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  module.dispose();
  const original = Buffer.from(data);
  const constants = file.subarray(file.indexOf(original));
  for (let at = 0; at + LOCATION_BYTES <= original.length; at += 4) {
    const start = original.readUInt32LE(at) - offset;
    const end = start + original.readUInt32LE(at + 4);
    if (start >= 0 && end > start + 3 && original.toString("latin1", end - 3, end + 1) === ".rs\0") {
      constants.fill(0, start, end).fill(0, at, at + LOCATION_BYTES);
    }
  }
  return file;
}
