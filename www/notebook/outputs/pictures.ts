// Pictures show as an `img` of a blob, in which an SVG can run no script and make no request.
import { fromBase64 } from "../../common/base64";

export const SVG = "image/svg+xml";
/** The extension of each type, the best first. */
export const PICTURE_TYPES: Record<string, string> = {
  [SVG]: "svg",
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/gif": "gif",
  "image/webp": "webp",
};

const PNG_SCALE = 2;
const LONGEST_PNG_SIDE = 4096;

/** Jupyter shows an SVG that names no namespace, which as a file it must. */
const withNamespace = (svg: string): string =>
  svg.trimStart().replace(/<svg\b(?![^<>]*\sxmlns\s*=)/, '<svg xmlns="http://www.w3.org/2000/svg"');

/** Jupyter keeps a displayed SVG as text, and an attached one in base64. What is damaged gives an empty blob. */
export function blobOf(type: string, content: string): Blob {
  try {
    return new Blob([type === SVG && content.includes("<") ? withNamespace(content) : fromBase64(content)], {
      type,
    });
  } catch {
    return new Blob();
  }
}

/** The address ends once it is read, so that an SVG cannot be opened as a page of this site. */
export function showIn(image: HTMLImageElement, blob: Blob): void {
  const address = URL.createObjectURL(blob);
  const release = (): void => {
    URL.revokeObjectURL(address);
    for (const type of ["load", "error"]) image.removeEventListener(type, release);
  };
  for (const type of ["load", "error"]) image.addEventListener(type, release);
  image.src = address;
}

/** On white, as the page shows it, and sharp enough for print. */
export async function pngOf(image: HTMLImageElement): Promise<Blob> {
  const [width, height] = [image.naturalWidth || image.width, image.naturalHeight || image.height];
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
