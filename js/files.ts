// Tensors as the bytes of files. The formats are the core's, which the page uses too.
import { adopt } from "./adopt.js";
import type { Tensor } from "./generated/classes.js";
import type { TensorLike } from "./types.js";
import { errors } from "./wire/errors.js";
import { call, find, invoke, reading } from "./wire/invoke.js";
import { type HostArray, Keywords } from "./wire/values.js";

/** A file's content, such as a Uint8Array, Node's Buffer, or the result of `response.arrayBuffer()`. */
export type Bytes = ArrayBufferLike | ArrayBufferView;

/** Tensors by name, in an object or a Map. */
export type Named<T> = { readonly [Name in keyof T]: TensorLike } | ReadonlyMap<string, TensorLike>;

/** A Uint8Array over an ArrayBuffer of its own, which `Blob` asks for. */
type FileContent = ReturnType<Uint8Array["slice"]>;

const encoded = (name: string, ...args: unknown[]): FileContent =>
  (call(name, ...args) as HostArray).data as FileContent;

function viewOf(file: Bytes, caller: string): Uint8Array {
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (Object.prototype.toString.call(file).endsWith("ArrayBuffer]")) return new Uint8Array(file);
  throw new errors.TypeError(`${caller} takes a file's bytes, as a Uint8Array or an ArrayBuffer.`, {
    hint: "Read the file first, as with `await readFile(path)` or `await blob.arrayBuffer()`.",
  });
}

function decoded(name: string, file: Bytes, caller: string): unknown {
  try {
    return invoke(find(name), [reading(() => viewOf(file, caller))], adopt);
  } catch (error) {
    if (!(error instanceof errors.DataLossError)) throw error;
    throw new errors.DataLossError(`${caller} cannot read the file. ${error.reason}`);
  }
}

const byName = (pairs: unknown): Record<string, Tensor> => Object.fromEntries(pairs as [string, Tensor][]);

/**
 * A tensor as the bytes of a `.npy` file, which `np.load` reads. NumPy has neither bfloat16 nor quantized dtypes, so
 * those are written as float32 and as integers.
 * @example
 * await writeFile("x.npy", tf.io.encodeNpy(x));
 */
export const encodeNpy = (tensor: TensorLike): FileContent => encoded("core.encode_npy", tensor);

/**
 * The tensor in a `.npy` file, as `np.save` writes it.
 * @example
 * const x = tf.io.decodeNpy(await readFile("x.npy"));
 */
export const decodeNpy = (file: Bytes): Tensor =>
  (decoded("core.decode_npy", file, "io.decodeNpy") as [Tensor])[0];

/**
 * Tensors by name as the bytes of a `.npz` file, like `np.savez`, or `np.savez_compressed` if `compressed`.
 * @example
 * await writeFile("data.npz", tf.io.encodeNpz({ images, labels }, { compressed: true }));
 */
export const encodeNpz = <T extends object>(
  tensors: T & Named<T>,
  options?: { compressed?: boolean | undefined },
): FileContent =>
  encoded(
    "core.encode_npz",
    tensors,
    reading(() => new Keywords(options ?? {})),
  );

/**
 * The tensors in a `.npz` file, compressed or not, by name.
 * @example
 * const { images, labels } = tf.io.decodeNpz(await readFile("data.npz"));
 */
export const decodeNpz = (file: Bytes): Record<string, Tensor> =>
  byName(decoded("core.decode_npz", file, "io.decodeNpz"));

/**
 * Tensors by name as the bytes of a safetensors file. It holds neither strings nor complex128.
 * @example
 * await writeFile("model.safetensors", tf.io.encodeSafetensors({ weights, bias }));
 */
export const encodeSafetensors = <T extends object>(tensors: T & Named<T>): FileContent =>
  encoded("core.encode_safetensors", tensors);

/**
 * The tensors in a safetensors file, by name.
 * @example
 * const { weights, bias } = tf.io.decodeSafetensors(await readFile("model.safetensors"));
 */
export const decodeSafetensors = (file: Bytes): Record<string, Tensor> =>
  byName(decoded("core.decode_safetensors", file, "io.decodeSafetensors"));
