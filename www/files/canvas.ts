// Images that TensorFlow cannot decode and a browser can, such as AVIF and ICO.
import { InputError } from "../common/problems";
import { MAX_PIXELS, tooManyPixels } from "./limits";
import type { Values } from "./values";

const UNREADABLE =
  "It is damaged, or of a kind that this browser cannot decode. PNG, JPEG, GIF, BMP and WebP work.";
/** A canvas past the browser's greatest size stays blank, without an error. */
const TILE = 2048;

/** For the page's thread. An element learns the size from the header, without making room for the pixels. */
export async function checkPixelCount(file: Blob): Promise<void> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new InputError(UNREADABLE));
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
  if (image.naturalWidth * image.naturalHeight > MAX_PIXELS) throw tooManyPixels();
}

function rgbaOf(bitmap: ImageBitmap): Uint8Array<ArrayBuffer> {
  const { width, height } = bitmap;
  const rgba = new Uint8Array(4 * width * height);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const [across, down] = [Math.min(TILE, width - left), Math.min(TILE, height - top)];
      const context = new OffscreenCanvas(across, down).getContext("2d") as OffscreenCanvasRenderingContext2D;
      context.drawImage(bitmap, -left, -top);
      const { data } = context.getImageData(0, 0, across, down);
      for (let row = 0; row < down; row++)
        rgba.set(data.subarray(4 * across * row, 4 * across * (row + 1)), 4 * (width * (top + row) + left));
    }
  }
  return rgba;
}

/** Bytes of shape [height, width, 3], or 4 where the image is not opaque. */
export async function readWithCanvas(file: Blob): Promise<Values> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new InputError(UNREADABLE);
  });
  const { width, height } = bitmap;
  const rgba = rgbaOf(bitmap);
  bitmap.close();
  const isOpaque = rgba.every((byte, at) => at % 4 < 3 || byte === 255);
  const bytes = isOpaque
    ? new Uint8Array(3 * width * height).map((_, at) => rgba[at + Math.floor(at / 3)])
    : rgba;
  const remarks = [
    "Tensorpad has no decoder for this kind of image, so these are the browser's pixels: one frame, at 8 bits a channel.",
    ...(isOpaque ? [] : ["The browser rounds the colours of pixels that are partly transparent."]),
  ];
  return { data: { dtype: "uint8", shape: [height, width, isOpaque ? 3 : 4], bytes }, remarks };
}
