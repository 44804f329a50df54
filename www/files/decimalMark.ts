import { InputError } from "../common/problems";
import { type DecimalMark, readNumber } from "./numbers";
import type { Row } from "./rows";
import { quote } from "./values";

/** The one mark under which all these columns read. It is an error if both would, with different results. */
export function decimalMark(body: Row[], columns: number[], separator: string): DecimalMark {
  const seen: Partial<Record<DecimalMark | "either", string>> = {};
  let undecided = "";
  for (const { number, cells } of body) {
    for (const column of columns) {
      const cell = cells[column] ?? "";
      const point = /[.,．，]/.test(cell) && readNumber(cell, ".");
      // Once points are known to be decimal, another number that reads so tells nothing.
      if (point === false || (point !== null && seen["."])) continue;
      const comma = readNumber(cell, ",");
      if (point === comma) continue;
      seen[point === null ? "," : comma === null ? "." : "either"] ??= `${quote(cell)} in row ${number}`;
      if (point !== null && comma !== null)
        undecided += undecided.includes(cell.includes(",") ? "," : ".") ? "" : cell;
    }
  }
  if (seen["."] && seen[","])
    throw new InputError(`It mixes decimal points (${seen["."]}) with decimal commas (${seen[","]}).`);
  if (seen["."] || seen[","] || !seen.either) return seen[","] ? "," : ".";
  // Programs separate with semicolons exactly where the comma is the decimal mark.
  const usual = separator === ";" ? "," : ".";
  if (!undecided.includes(usual === "," ? "." : ",")) return usual;
  throw new InputError(
    `${seen.either} could be a decimal or a number in the thousands. Save the file without thousands separators, or with another number of decimals.`,
  );
}
