/** Four digits are enough to follow a sum. The exact text is a cell's title. */
export const brief = (text: string): string =>
  /^-?\d+\.\d+(e[-+]\d+)?$/.test(text) ? String(Number(Number(text).toPrecision(4))) : text;
