// Images, through the decoders of codecs/. The caller has instantiated their module.
import { decode } from "../../build/codecs/tensorpad_codecs.js";
import { InputError } from "../common/problems";
import { MAX_PIXELS, tooManyPixels } from "./limits";
import type { Values } from "./values";

/** What `tf.io.decode_image` gives. Undefined for a format that it does not know. */
export function readImage(bytes: Uint8Array): Values | undefined {
  let image: ReturnType<typeof decode>;
  try {
    image = decode(bytes, MAX_PIXELS);
  } catch (error) {
    if (error === null) throw tooManyPixels();
    if (typeof error === "string") throw new InputError(error);
    if (error instanceof WebAssembly.RuntimeError)
      throw new InputError("The image is damaged, or needs more memory than this browser gives.", {
        cause: error,
      });
    throw error;
  }
  if (!image) return;
  const [shape, is16Bit] = [[...image.shape()], image.is16Bit()];
  const remarks = [
    ...(shape.length === 4 ? ["The first axis counts its frames."] : []),
    ...(is16Bit ? ["It has 16 bits a channel, so it is read as with dtype=tf.uint16."] : []),
    ...image.caveats(),
  ];
  const pixels = image.intoBytes() as Uint8Array<ArrayBuffer>;
  return { data: { dtype: is16Bit ? "uint16" : "uint8", shape, bytes: pixels }, remarks };
}
