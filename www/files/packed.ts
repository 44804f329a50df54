// Many numbers are kept as an array's bytes, so that the engine need not parse their text at every start.
import type { Values } from "./values";

/** Up to here text parses in a moment, and stays readable in a saved file or an exported program. */
export const MOST_CELLS_AS_TEXT = 100_000;

const WHOLE = /^-?\d+$/;
const NOT_FINITE = new Map([
  ["nan", Number.NaN],
  ["inf", Number.POSITIVE_INFINITY],
  ["-inf", Number.NEGATIVE_INFINITY],
]);

type Elements = Uint8Array | Int32Array | BigInt64Array | Float64Array;

function integers(cells: string[]): [string, Elements] | undefined {
  if (cells.every((cell) => (Number(cell) | 0) === Number(cell)))
    return ["int32", new Int32Array(cells.length).map((_, at) => Number(cells[at]))];
  if (cells.every((cell) => cell.length <= 20 && BigInt.asIntN(64, BigInt(cell)) === BigInt(cell)))
    return ["int64", new BigInt64Array(cells.length).map((_, at) => BigInt(cells[at]))];
}

function floats(cells: string[]): [string, Elements] | undefined {
  const numbers = new Float64Array(cells.length);
  for (const [at, cell] of cells.entries()) {
    const number = Number(cell);
    const isSpecial = NOT_FINITE.has(cell);
    // The core refuses text that float32 cannot hold, and does not round a large integer through float64.
    if (!isSpecial && !Number.isFinite(Math.fround(number))) return;
    if (Math.abs(number) > Number.MAX_SAFE_INTEGER && WHOLE.test(cell)) return;
    numbers[at] = isSpecial ? (NOT_FINITE.get(cell) as number) : cell === "-0" ? 0 : number;
  }
  return ["float64", numbers];
}

function elementsOf(cells: string[]): [string, Elements] | undefined {
  if (cells.every((cell) => cell === "True" || cell === "False"))
    return ["bool", new Uint8Array(cells.length).map((_, at) => Number(cells[at] === "True"))];
  return cells.every((cell) => WHOLE.test(cell)) ? integers(cells) : floats(cells);
}

/** Python's literals as an array, if they are many and it gives every tensor that their text would. */
export function packed(cells: string[], shape: number[]): Values | undefined {
  const [dtype, elements] = (cells.length > MOST_CELLS_AS_TEXT && elementsOf(cells)) || [];
  if (!dtype || !elements) return;
  const data = { dtype, shape, bytes: new Uint8Array(elements.buffer as ArrayBuffer) };
  if (dtype !== "float64") return { data, remarks: [] };
  const remark =
    "Its numbers are kept as a NumPy array of float64, so an integer dtype would cut off their fractions.";
  return { data, args: { dtype: "float32" }, remarks: [remark] };
}
