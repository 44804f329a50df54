// Seeded documents over the whole catalog. Each step starts as the menu would start it, and is then bent.
import { DTYPES } from "../../../js/wire/dtypes.ts";
import { newStep } from "../../../www/document/format.ts";
import { catalogOf, takesReferences } from "../../../www/engine/catalog.ts";
import { startingSteps } from "../../../www/workbench/start/steps.ts";
import { entries, runBundle } from "../helpers/engine.js";

const catalog = catalogOf(entries);
/** These draw from the system's entropy, or leave the document's graph for another. */
const UNREPEATABLE = /non_deterministic|global_generator|as_default|finalize$/;
const OFFERED = entries.filter(({ name }) => !UNREPEATABLE.test(name));
const EVERYDAY = OFFERED.filter(({ name }) =>
  /^(add|add_n|stack|concat|cast|where|fill|range|index|one_hot|constant|Variable|Variable.assign|GradientTape.gradient|equal|divide|compat.v1.placeholder|Session.run)$/.test(
    name,
  ),
);

const DTYPE_NAMES = Object.keys(DTYPES).filter((name) => !/^q|resource/.test(name));
const CELLS = [
  ["1", "2", "3", "0", "-4"],
  ["1.0", "2.0", "-3.0", "0.0"],
  ["0.5", "2", "-1.25", "0.1", "3.0"],
  ["nan", "inf", "-inf", "-0.0", "1e-45", "1e38", "65504.0", "1e22"],
  ["16777217", "2147483648", "-2147483649", "9007199254740993", "255", "1"],
  ["9223372036854775807", "-9223372036854775808", "18446744073709551615", "18446744073709551616", "1e39"],
  ["True", "False"],
  ["1+2j", "-1j", "-0.0-0j", "nan+infj", "0.5-3j"],
  [
    '"a"',
    String.raw`"\"'\\\n\0"`,
    '"é😀\u2028"',
    '">>> x"',
    '"# %%"',
    '"“nan”"',
    `"\${x}\`"`,
    '"inf, ..."',
    '"…"',
  ],
  [String.raw`b"\xff\x00'"`, 'b""', 'b"ab"'],
];
const SHAPES = [[], [], [2], [2], [3], [2, 2], [2, 2], [2, 2], [1, 2], [2, 1, 2], [0], [2, 0]];
const LARGE_SHAPES = [[150, 4], [101], [700], [120, 101]];
const ODDITIES = [
  "[[1, 2], [3]]",
  "[1, [2]]",
  '[1, "a"]',
  "None",
  "[None, 2]",
  "(1, 2)",
  "1:3",
  "...",
  "2x2",
  "1 2\n3 4",
  "[True, 2]",
  "[1",
];
const NAMES = [
  "value",
  "byte",
  "slice",
  "range",
  "Float32Array",
  "Float32Array_",
  "Symbol",
  "entered",
  "__debug__",
  "_",
  "step_3",
  "parts",
  "TypeError",
];
const FIELDS = {
  dtype: [...DTYPE_NAMES, "float32", "int32", "half", "float", "tf.int64", "nothing", "add"],
  bool: ["True", "False", "1"],
  int: ["0", "1", "-1", "2", "1.0", "None"],
  index: ["0", "-1", "0, 1", "::-1", "..., None", "1:,", "5"],
  shape: ["[2, 2]", "[4]", "[]", "[2.0]", "(1, 2)", "[-1]", "3", "[0, 2]"],
  text: ["a", 'a"b', "'x y'"],
};
const SMALL_INTEGERS = ["0", "1", "[0]", "[1, 0]", "[[0, 1]]", "[1.0]", "[]", "-1"];

function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
  return { chance: (odds) => next() < odds, pick: (items) => items[Math.floor(next() * items.length)], next };
}

function literal({ chance, pick }, shapes = SHAPES) {
  if (chance(0.08)) return pick(ODDITIES);
  const cells = pick(chance(0.6) ? CELLS.slice(0, 3) : CELLS);
  const nest = ([size, ...rest]) =>
    size === undefined ? pick(cells) : `[${Array.from({ length: size }, () => nest(rest)).join(", ")}]`;
  return nest(pick(shapes));
}

function array({ pick, next }) {
  const dtype = pick(DTYPE_NAMES.filter((name) => !/string|bfloat/.test(name)));
  const shape = pick([...SHAPES, LARGE_SHAPES[0]]);
  const width = DTYPES[dtype][1].BYTES_PER_ELEMENT * (dtype.startsWith("complex") ? 2 : 1);
  const length = shape.reduce((size, each) => size * each, width);
  return { dtype, shape, bytes: Uint8Array.from({ length }, () => next() * (dtype === "bool" ? 2 : 256)) };
}

function field(random, parameter, names, canGrow) {
  const { chance, pick } = random;
  const { kind } = parameter;
  if (FIELDS[kind]) return pick(FIELDS[kind]);
  if (/^(ints|indices|partial_shape)$/.test(kind)) return pick(SMALL_INTEGERS);
  // A vast number would ask for a vast tensor.
  if (canGrow) return pick(["1", "4", "2.0", "0.5", "-1"]);
  if (!takesReferences(parameter) || names.length === 0 || chance(0.6)) return literal(random);
  const [a, b] = [pick(names), pick(names)];
  return pick([
    a,
    a,
    `[${a}, ${b}]`,
    `[${a}, ${literal(random)}]`,
    `(${a}, ${b})`,
    `${a}.shape`,
    `${a}[0]`,
    `{"k": ${a}}`,
  ]);
}

/** A bundle. `seed` also goes through the catalog in order, so that a run of seeds leaves no function out. */
export function drawDocument(seed) {
  const random = randomOf(seed);
  const { chance, pick } = random;
  const chosen = [OFFERED[seed % OFFERED.length], pick(EVERYDAY), pick(OFFERED), pick(EVERYDAY)];
  const mode = chosen[0].nature === "needs_graph" || chance(0.2) ? "graph" : "eager";
  const attachments = new Map();
  const doc = { mode, steps: [newStep({ op: "random.set_seed", args: { seed: "7" } })] };

  const data = {
    name: pick(["x", "x", ...NAMES]),
    op: "constant",
    args: {},
    note: 'A note.\n"""\u2028*/ raise',
  };
  if (chance(0.3)) {
    attachments.set("data", chance(0.6) ? array(random) : literal(random, LARGE_SHAPES));
    data.file = { key: "data", name: "data.csv" };
  } else data.args.value = chance(0.5) ? "[[1.0, 2.0], [3.0, 5.0]]" : literal(random);
  if (chance(0.25)) data.args.dtype = pick(DTYPE_NAMES);
  doc.steps.push(newStep(data));

  for (const entry of chosen) {
    const results = new Map(runBundle({ doc, attachments }).map((result) => [result.id, result]));
    const added = startingSteps(entry, { catalog, steps: doc.steps, results }).map(newStep);
    const step = added.at(-1);
    const names = doc.steps.map(({ name }) => name).filter(Boolean);
    for (const parameter of entry.parameters) {
      const isOrdinary = !/^(any|text)$/.test(parameter.kind) && parameter.name !== "self";
      const odds = step.args[parameter.name] ? (isOrdinary ? 0.4 : 0.1) : isOrdinary ? 0.12 : 0.01;
      if (chance(odds))
        step.args[parameter.name] = field(random, parameter, names, /range|binomial/.test(entry.name));
    }
    if (entry.name.endsWith("placeholder")) {
      step.args.shape = pick(["None", "[None, 2]", "[2]"]);
      step.feed = literal(random, [[2], [2, 2]]);
    }
    // Eagerly a shared name outlives its program, as it does in TensorFlow.
    for (const { op, args } of added) if (op.endsWith("VarHandleOp")) args.shared_name = `shared_${seed}`;
    const name = chance(0.1) ? "" : pick(NAMES);
    if (step.name && chance(0.3) && !names.includes(name)) step.name = name;
    doc.steps.push(...added);
  }
  return { doc, attachments };
}
