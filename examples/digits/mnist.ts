// Reads MNIST's IDX files, gzipped or not, from a folder or a web address.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import * as tf from "tensorpad";

export interface Digits {
  /** uint8, of shape [count, 28, 28]. */
  images: tf.Tensor;
  /** int32, of shape [count]. */
  labels: tf.Tensor;
}

export async function readDigits(source: string, part: "train" | "t10k"): Promise<Digits> {
  const images = await readIdx(source, `${part}-images-idx3-ubyte`);
  using labels = await readIdx(source, `${part}-labels-idx1-ubyte`);
  if (`${images.shape}` !== `${labels.shape},28,28`)
    throw new Error(
      `Expected a 28 by 28 image for each label, but got [${images.shape}] for [${labels.shape}].`,
    );
  return { images, labels: labels.cast("int32") };
}

/** The format is two zeros, 8 for unsigned bytes, the rank, each length as a big-endian int32, and the elements. */
async function readIdx(source: string, name: string): Promise<tf.Tensor> {
  const file = await readEither(source, [`${name}.gz`, name, name.replace("-idx", ".idx")]);
  const bytes = file[0] === 0x1f && file[1] === 0x8b ? gunzipSync(file) : file;
  const start = 4 + 4 * bytes[3];
  if (!(bytes.length >= start) || bytes.readUIntBE(0, 3) !== 8)
    throw new Error(`${name} is not an IDX file of bytes.`);
  const shape = Array.from({ length: bytes[3] }, (_, axis) => bytes.readUInt32BE(4 + 4 * axis));
  if (bytes.length - start !== shape.reduce((size, length) => size * length, 1))
    throw new Error(`${name} has ${bytes.length - start} elements, but its header says [${shape}].`);
  return tf.constant(bytes.subarray(start), { shape });
}

/** The first of these files that the source has. */
async function readEither(source: string, names: string[]): Promise<Buffer> {
  for (const name of names) {
    if (/^https?:\/\//.test(source)) {
      const response = await fetch(`${source.replace(/\/$/, "")}/${name}`);
      if (response.ok) return Buffer.from(await response.arrayBuffer());
    } else if (existsSync(join(source, name))) return readFile(join(source, name));
  }
  throw new Error(`${source} has none of ${names.join(", ")}.`);
}
