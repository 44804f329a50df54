import initialize from "../../build/wasm/tensorpad.js";
import { errors } from "./errors.js";
import { compileRelaxed } from "./relaxed.js";

/** The exports of docs/boundary.md. An address comes back signed, so `>>> 0` it. */
export interface Core {
  readonly memory: WebAssembly.Memory;
  reserve(bytes: number): number;
  stage(bytes: number): number;
  lend(callback: (address: number) => number, original: unknown): void;
  discard(): void;
  invoke(functionNumber: number, bytes: number): number;
  hosted(index: number): unknown;
  provide(module: string, answer: (request: Uint8Array) => Uint8Array): void;
  relax(exports?: object): void;
  release(index: number, generation: number): void;
}

// The smallest module that needs SIMD128: one function type that takes a v128.
const SIMD_PROBE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0);

let instance: Core | undefined;
let relaxed: object | undefined;
let crash: Error | undefined;

export let bytes = new Uint8Array(0);
export let words = new Uint32Array(0);
export let doubles = new Float64Array(0);

export async function load(source: BufferSource | Response | WebAssembly.Module): Promise<Core> {
  if (typeof WebAssembly === "undefined" || !WebAssembly.validate(SIMD_PROBE)) {
    throw new errors.RuntimeError(
      "Tensorpad needs WebAssembly with SIMD128, which is missing or switched off.",
      {
        hint: "Use a current version of Chrome, Edge, Firefox, Safari or Node.",
      },
    );
  }
  const [exports, module] = await Promise.all([initialize({ module_or_path: source }), compileRelaxed()]);
  exports.report_panics();
  instance = exports;
  relaxed = module && new WebAssembly.Instance(module, { env: { memory: exports.memory } }).exports;
  allowRelaxedSimd(true);
  return instance;
}

export function allowRelaxedSimd(isAllowed: boolean): void {
  if (relaxed) core().relax(isAllowed ? relaxed : undefined);
}

export function core(): Core {
  if (instance) return instance;
  throw (
    crash ??
    new errors.RuntimeError("Tensorpad is not loaded yet.", { hint: "Call `await tf.ready()` first." })
  );
}

/** Quiet after a crash, so that cleaning up does not hide it. */
export function release(index: number, generation: number): void {
  instance?.release(index, generation);
}

/** A trap leaves the core in no known state, so later calls are refused. */
export function stopAfter(cause: unknown): Error {
  instance = undefined;
  // No TensorpadError, since those promise that work can go on.
  crash ??= new Error(`Tensorpad's core has crashed (${cause}). Reload the page, or restart the process.`, {
    cause,
  });
  return crash;
}

/** Call before using a view: growing the memory detaches them, which makes them empty. */
export function refreshViews(): void {
  if (words.length > 0) return;
  const { buffer } = core().memory;
  bytes = new Uint8Array(buffer);
  words = new Uint32Array(buffer);
  doubles = new Float64Array(buffer);
}
