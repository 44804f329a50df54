import { InputError } from "../common/problems";
import { grouped } from "../common/words";
import { MAX_PIXELS } from "./limits";
import type { Values } from "./values";

const UNREADABLE = "This browser cannot decode the image. PNG, JPEG, GIF and WebP work.";

/** An element learns the size from the header, without making room for the pixels. */
function pixelCount(file: Blob): Promise<number> {
  const image = new Image();
  return new Promise<number>((resolve, reject) => {
    image.onload = () => resolve(image.naturalWidth * image.naturalHeight);
    image.onerror = () => reject(new InputError(UNREADABLE));
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** Bytes of shape [height, width, 3], or 4 where the image is not opaque. The browser decodes it. */
export async function readImage(file: Blob): Promise<Values> {
  if ((await pixelCount(file)) > MAX_PIXELS)
    throw new InputError(`It has more than ${grouped(MAX_PIXELS)} pixels.`);
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new InputError(UNREADABLE);
  });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const { data } = context.getImageData(0, 0, width, height);

  let channels = 3;
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) channels = 4;
  const bytes = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; from < data.length; from++) if (from % 4 < channels) bytes[to++] = data[from];
  return { data: { dtype: "uint8", shape: [height, width, channels], bytes }, remarks: [] };
}
