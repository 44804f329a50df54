/** Null stands for an unknown dimension, or an unknown rank. */
export type PartialShape = readonly (number | null)[] | null;

export const grouped = (count: number): string => count.toLocaleString("en-US");

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export const listed = (items: string[], type: "conjunction" | "disjunction" = "conjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(items);

/** As a step's form reads it. */
export const shapeText = (shape: PartialShape): string =>
  shape ? `[${shape.map((size) => size ?? "None").join(", ")}]` : "None";

export const shortNumber = (value: number): string => String(Number(value.toPrecision(4)));

export function byteSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, "byte");
  const power = Math.min(3, Math.floor(Math.log10(bytes) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${" kMG"[power]}B`;
}

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;
