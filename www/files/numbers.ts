// Numbers as spreadsheets write them, with either decimal mark.

export type DecimalMark = "." | ",";

const FORMS = { ".": formWith("\\.", ","), ",": formWith(",", "\\.") };
/** Most cells are already as Python writes them. */
const PLAIN = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;
const NOT_FINITE = /^[-+]?(nan|inf|infinity)$/i;
const MISSING = /^(|-|\?|na|n\/a|#n\/a|null|none)$/i;

function formWith(decimal: string, thousands: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${thousands}\\s'’]\\d{3})+`;
  return new RegExp(`^([-+]?)(?=${decimal}?\\d)(${grouped}|\\d*)(?:(${decimal})(\\d*))?([eE][-+]?\\d+)?$`);
}

/** The number as Python writes it, with all its digits. Null when the cell is none under this decimal mark. */
export function readNumber(cell: string, mark: DecimalMark): string | null {
  if (mark === "." && PLAIN.test(cell)) return cell;
  // Accounts write a negative number in brackets.
  const text = cell.replace(/^[−–]/, "-").replace(/^\((.+)\)$/, "-$1");
  if (NOT_FINITE.test(text)) return /nan/i.test(text) ? "nan" : text.startsWith("-") ? "-inf" : "inf";
  const match = text.match(FORMS[mark]);
  if (!match) return null;
  const [, sign, whole, point, fraction, exponent = ""] = match;
  const digits = whole.replace(/\D/g, "").replace(/^0+(?=\d)/, "") || "0";
  return `${sign === "-" ? sign : ""}${digits}${point ? `.${fraction || "0"}` : ""}${exponent}`;
}

export const isNumber = (cell: string): boolean => (readNumber(cell, ".") ?? readNumber(cell, ",")) !== null;

export const isMissing = (cell: string): boolean => MISSING.test(cell);
