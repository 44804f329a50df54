/** Four digits are enough to follow a sum. The exact text is a cell's title. */
export function brief(text: string): string {
  if (!/^-?\d+\.\d+(e[-+]\d+)?$/.test(text)) return text;
  const rounded = Number(Number(text).toPrecision(4));
  return text.includes("e") ? rounded.toExponential() : String(rounded);
}
