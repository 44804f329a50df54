import type { ArrayData } from "../tensors/source";

const [FRAMES, HEIGHT, WIDTH] = [6, 16, 24];
const RADIUS = 2.5;
const [BALL, GRASS] = [
  [235, 110, 40],
  [70, 150, 90],
];

/** A ball that flies in an arc over a lawn. */
export function video(): ArrayData {
  const pixels = Array.from({ length: FRAMES * HEIGHT * WIDTH }, (_, at) => {
    const [frame, y, x] = [Math.floor(at / (HEIGHT * WIDTH)), Math.floor(at / WIDTH) % HEIGHT, at % WIDTH];
    const [ballX, ballY] = [3 + 3.4 * frame, 3 + 1.2 * (frame - 2.5) ** 2].map(Math.floor);
    if (Math.hypot(x - ballX, y - ballY) < RADIUS) return BALL;
    return y >= HEIGHT - 3 ? GRASS : [120 + 6 * y, 180 + 4 * y, 240];
  });
  return { dtype: "uint8", shape: [FRAMES, HEIGHT, WIDTH, 3], bytes: Uint8Array.from(pixels.flat()) };
}
