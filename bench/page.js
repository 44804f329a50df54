// Runs in the browser, one tab for each contestant. measure.js calls these functions.
import { fault } from "./rows/check.js";
import { findRow } from "./rows/index.js";

let library;
let step;
let release;

/** Loads an adapter, and gives the ms from before its download to its first result. */
export async function load(address) {
  const start = performance.now();
  library = (await import(address)).default;
  if (library.baseline) return 0;
  const a = library.tensor(new Float32Array([1, 2, 3, 4, 5, 6]), [2, 3]);
  const sums = await library.read(library.add(a, a));
  if (sums[5] !== 12) throw new Error(`${address}: wrong first result`);
  return performance.now() - start;
}

export const info = () => library.info;

let memory;

/** Call before `load`. The product does not hand out its wasm memory, so this notes it on the way. */
export function watchMemory() {
  for (const name of ["instantiate", "instantiateStreaming"]) {
    const instantiate = WebAssembly[name];
    WebAssembly[name] = async (...args) => {
      const made = await instantiate(...args);
      memory = (made.instance ?? made).exports.memory;
      return made;
    };
  }
}

export const memoryBytes = () => memory.buffer.byteLength;

/** Makes a row's inputs resident and checks one result. A `status` says why the row cannot be timed. */
export async function prepare(name, size) {
  release?.();
  step = release = undefined;
  const row = findRow(name, size);
  if (library.baseline) {
    step = library.baseline(row);
    return step ? {} : { status: "n/a" };
  }
  if (library.lacks?.includes(name)) return { status: "n/a" };

  const inputs = row.inputs.map((make) => make());
  const tensors = inputs.map(({ data, shape }) => library.tensor(data.slice(), shape));
  const [first, b, c, d] = tensors;
  const trainer = row.trains && library.trainer(row.trains, ...tensors);
  const a = row.variable ? library.variable(first) : (trainer ?? row.plain?.() ?? first);
  release = () =>
    [...tensors, ...(row.variable ? [library.value(a)] : []), ...(trainer?.state() ?? [])].forEach(
      library.dispose,
    );

  const { run } = row;
  const { force, dispose } = library;
  const compute = () => run(library, a, b, c, d);
  const drop = row.variable || row.readsBack ? () => {} : dispose;
  const update = () => {
    compute();
    return library.value(a);
  };
  const produce = row.variable ? update : compute;
  if (!force) step = () => drop(produce());
  else step = row.readsBack ? produce : async () => drop(await force(produce()));

  if (trainer) await step();
  const result = produce();
  if (!row.readsBack) await force?.(result);
  const values = await (row.readsBack ? row.readsBack(await result) : library.read(result));
  const why = fault(
    row,
    values,
    result.shape,
    inputs.map(({ data }) => data),
  );
  drop(result);
  return why ? { status: "WRONG", why } : {};
}

/** Ms per step, over at least `batchMs`. The clock ticks at 0.1 ms, and is read only between chunks. */
export async function time(batchMs) {
  const start = performance.now();
  let done = 0;
  let elapsed = 0;
  while (elapsed < batchMs) {
    const chunk = 1 + (done >> 2);
    if (library.force) for (let i = 0; i < chunk; i++) await step();
    else for (let i = 0; i < chunk; i++) step();
    done += chunk;
    elapsed = performance.now() - start;
  }
  return elapsed / done;
}
