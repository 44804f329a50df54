import { InputError } from "../common/problems";
import { grouped } from "../common/words";
import type { Values } from "./values";

const MAX_PIXELS = 50_000_000;

/** Bytes of shape [height, width, 3], or 4 where the image is not opaque. The browser decodes it. */
export async function readImage(file: Blob): Promise<Values> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new InputError("This browser cannot decode the image. PNG, JPEG, GIF and WebP work.");
  });
  const { width, height } = bitmap;
  if (width * height > MAX_PIXELS) throw new InputError(`It has more than ${grouped(MAX_PIXELS)} pixels.`);
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);

  let channels = 3;
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) channels = 4;
  const bytes = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; from < data.length; from++) if (from % 4 < channels) bytes[to++] = data[from];
  return { data: { dtype: "uint8", shape: [height, width, channels], bytes }, remarks: [] };
}
