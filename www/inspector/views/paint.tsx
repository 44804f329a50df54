import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Run } from "../../tensors/source";

export type Colour = [red: number, green: number, blue: number];

/** At most `most` evenly spaced cells of an axis. `step` is how many cells each stands for. */
export function thinned(count: number, stride: number, most: number): Run & { step: number } {
  const step = Math.ceil(count / most);
  return { count: Math.ceil(count / step), stride: stride * step, step };
}

interface Props {
  pixels: ImageData;
  label: string;
  /** Width over height, where cells are not to be square. */
  ratio?: number;
  onPoint: (row: number, column: number) => void;
}

/** Pixels drawn as large, sharp squares. */
export function Pixels({ pixels, label, ratio = pixels.width / pixels.height, onPoint }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(pixels, 0, 0), [pixels]);

  function point({ offsetX, offsetY }: PointerEvent): void {
    const { clientWidth, clientHeight } = canvas.current as HTMLElement;
    const cell = (share: number, count: number): number =>
      Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    onPoint(cell(offsetY / clientHeight, pixels.height), cell(offsetX / clientWidth, pixels.width));
  }
  return (
    <canvas
      ref={canvas}
      class="pixels"
      role="img"
      aria-label={label}
      width={pixels.width}
      height={pixels.height}
      style={{ "--ratio": ratio }}
      onPointerMove={point}
      onPointerDown={point}
    />
  );
}
