// Colours that a cell chose for some other background.

/** The same hue, dark enough for the light theme and light enough for the dark one. */
export const readable = (colour: string): string =>
  `light-dark(oklch(from ${colour} min(l, 0.5) c h), oklch(from ${colour} max(l, 0.76) c h))`;

/** Black or white, whichever shows on this background. */
export const inkOn = (background: string): string =>
  `oklch(from ${background} clamp(0, (0.6 - l) * 1000, 1) 0 0 / 1)`;
