// A canvas's ImageData, in and out.
import { bind } from "./bind.js";
import type { Tensor } from "./generated/classes.js";
import { tidy } from "./memory.js";
import type { TensorLike } from "./types.js";
import { errors } from "./wire/errors.js";
import { reading } from "./wire/invoke.js";

/** What an ImageData has: red, green, blue and alpha for each pixel, row by row. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

/** ImageData, in a program that has the DOM's types. */
type CanvasPixels = typeof globalThis extends { ImageData: { prototype: infer Image } } ? Image : Pixels;

const constant = bind("constant");
const convertToTensor = bind("convertToTensor");
const convertImageDtype = bind("image.convertImageDtype");

/** The channel that gives red, green, blue and alpha, by the number of channels. The one after the last is opaque. */
const SOURCES: Record<number, number[] | undefined> = {
  1: [0, 0, 0, 1],
  2: [0, 0, 0, 1],
  3: [0, 1, 2, 3],
  4: [0, 1, 2, 3],
};

/**
 * An ImageData as a uint8 tensor of shape `[height, width, channels]`.
 * @param options.channels 4 for RGBA, which is the default, or 3 to leave the alpha out.
 * @example
 * const rgb = tf.image.fromImageData(context.getImageData(0, 0, 28, 28), { channels: 3 });
 */
export function fromImageData(image: Pixels, options?: { channels?: 3 | 4 | undefined }): Tensor<"uint8"> {
  const { width, height, data } = reading(() => ({
    width: image?.width,
    height: image?.height,
    data: image?.data,
  }));
  if (!ArrayBuffer.isView(data) || data.byteLength !== 4 * width * height) {
    throw new errors.TypeError("image.fromImageData takes an ImageData, with four bytes for each pixel.", {
      hint: "Draw an image on a canvas, and call the context's getImageData.",
    });
  }
  const channels = typeof options === "number" ? Number.NaN : reading(() => options?.channels ?? 4);
  if (channels !== 3 && channels !== 4) {
    throw new errors.ValueError("image.fromImageData takes { channels: 3 } or { channels: 4 }.", {
      hint: "tf.image.rgbToGrayscale makes one channel of three.",
    });
  }
  return tidy(() => {
    const rgba = constant([data, "uint8", [height, width, 4]]) as Tensor;
    return channels === 4 ? rgba : rgba.at("..., :3");
  });
}

/**
 * An image of shape `[height, width]` or `[height, width, channels]` as an ImageData. The channels are grey, grey and
 * alpha, RGB or RGBA. Floats run from 0 to 1 and integers from 0 to 255, and what lies outside is clamped.
 * Node has no ImageData, and gets a plain object with the same `width`, `height` and `data`.
 * @example
 * context.putImageData(tf.image.toImageData(x), 0, 0);
 */
export function toImageData(image: TensorLike): CanvasPixels {
  return tidy(() => {
    const given = convertToTensor([image]) as Tensor;
    const [height, width, channels = 1] = given.shape ?? [];
    const sources = SOURCES[channels];
    if (!sources || !height || !width || given.rank > 3) {
      throw new errors.ValueError(
        `image.toImageData needs pixels in the shape [height, width] or [height, width, 1 to 4], but the shape is [${given.shape}].`,
        { hint: given.rank === 4 ? "Take one image of a batch with at(0)." : null },
      );
    }
    const bytes = /int/.test(given.dtype)
      ? given.saturateCast("uint8")
      : (convertImageDtype([given.cast("float32"), "uint8", true]) as Tensor);
    const paddings = [0, 0, 1].map((after) => [0, after]);
    const withOpaque = bytes.reshape([height, width, channels]).pad(paddings, { constantValues: 255 });
    const data = new Uint8ClampedArray(withOpaque.gather(sources, { axis: 2 }).data<"uint8">().buffer);
    return (
      globalThis.ImageData ? new ImageData(data, width, height) : { width, height, data }
    ) as CanvasPixels;
  });
}
