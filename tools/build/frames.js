// Rust keeps most values in a frame on a stack in memory. Each function finds its frame through a local
// of its own, so gzip sees few repeats. With one spelling for all, the download is about 3% smaller.

const POINTER = "global.get $__stack_pointer";
const MOVE = "global.set $__stack_pointer";
const COMMON_FRAME_BYTES = 256;

/** A module like this one, in which the stack pointer addresses every frame and most frames are one size. */
export function withUniformFrames(binaryen, module) {
  // Values that share a local get one each, wherever no reader can see two of them.
  module.runPasses(["ssa-nomerge"]);
  // An alignment is only a hint, and one more way for equal code to differ.
  const text = module.emitStackIR().replace(/^( +[\w.]+(?: offset=\d+)?) align=\d+/gm, "$1");
  const functions = text.split(/^(?= \(func )/m);
  // A kernel's loop is faster with the address in a register.
  const rewritten = functions.map((source) =>
    /^.*tensorpad_kernels/.test(source) ? source : uniform(source),
  );
  const result = binaryen.parseText(rewritten.join(""));
  result.setFeatures(module.getFeatures());
  result.runPasses(["coalesce-locals", "vacuum", "reorder-locals"]);
  return result;
}

function uniform(source) {
  const lines = source.split("\n").map((line) => line.trim());
  const depths = source.split("\n").map((line) => line.search(/\S/));
  const frame = frameOf(lines);
  if (!frame) return source;
  const { enter, leave, bytes } = frame;
  /** Has the readers of the local that is set at a line compute its value themselves, if that is safe. */
  const spellOut = (at, instructions) => {
    const [, kind, local] = /^local\.(set|tee) (\S+)$/.exec(lines[at]) ?? [];
    if (!kind) return false;
    const [reads, sets, tees] = ["get", "set", "tee"].map((use) => positions(lines, `local.${use} ${local}`));
    // Until its block ends, nothing is reached but through this line.
    const end = depths.findIndex((depth, line) => line >= leave || (line > at && depth < depths[at]));
    if (sets.length + tees.length > 1 || reads.some((read) => read < at || read > end)) return false;
    for (const read of reads) lines[read] = instructions;
    lines[at] = kind === "set" ? "drop" : "";
    return true;
  };
  if (!spellOut(enter - 1, POINTER)) return source;
  for (let at = enter + 4; at < leave; at++) {
    const isAddress = lines[at - 3] === POINTER && offsetAt(lines, at - 2) !== undefined;
    if (isAddress) spellOut(at, lines.slice(at - 3, at).join("\n"));
  }
  const size = `i32.const ${Math.max(bytes, COMMON_FRAME_BYTES)}`;
  lines.splice(enter - 3, 2, size, "i32.sub");
  lines.splice(leave - 2, 2, size, "i32.add");
  return lines.join("\n");
}

/** A function's frame, if it has just one. From `enter` to `leave` the stack pointer is its address. */
function frameOf(lines) {
  const [enter, leave, ...others] = positions(lines, MOVE);
  if (leave === undefined || others.length > 0 || lines[enter - 4] !== POINTER) return undefined;
  const local = /^local\.tee (\S+)$/.exec(lines[enter - 1])?.[1];
  const bytes = -offsetAt(lines, enter - 3);
  const isUndone = lines[leave - 3] === `local.get ${local}` && offsetAt(lines, leave - 2) === bytes;
  return isUndone ? { enter, leave, bytes } : undefined;
}

/** What a constant at this line, and the addition or subtraction after it, add. */
function offsetAt(lines, at) {
  const sign = { "i32.add": 1, "i32.sub": -1 }[lines[at + 1]];
  const constant = /^i32\.const (\S+)$/.exec(lines[at]);
  return sign && constant ? sign * Number(constant[1]) : undefined;
}

const positions = (lines, instruction) => lines.flatMap((line, at) => (line === instruction ? [at] : []));
