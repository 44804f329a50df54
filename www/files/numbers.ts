// Numbers as spreadsheets write them, with either decimal mark.

export type DecimalMark = "." | ",";

const FORMS = { ".": formWith("\\.", ","), ",": formWith(",", "\\.") };
/** Most cells are already as Python writes them. */
const PLAIN = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;
const STARTS_AS_WORD = /^[a-z]/i;
const NOT_FINITE = /^[-+]?(nan|inf|infinity)$/i;
/** Before the digits, on either side of their sign, or after them. */
const CURRENCY = /(?<=^[-+]?)\p{Sc}\s?|\s?\p{Sc}$/u;
const DATE = /^(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{1,2}:\d\d|\d{4}-\d\d$)/;
/** A spreadsheet's errors stand for no value either. */
const MISSING = /^(|-|\?|na|n\/a|null|none|#(n\/a|name\?|(div\/0|value|ref|num|null)!))$/i;
const FULL_WIDTH = /[\uff01-\uff5e]+/g;

function formWith(decimal: string, thousands: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${thousands}\\s'’]\\d{3})+`;
  return new RegExp(`^([-+]?)(?=${decimal}?\\d)(${grouped}|\\d*)(?:(${decimal})(\\d*))?([eE][-+]?\\d+)?$`);
}

/** Moves the point, since a division would round. */
function hundredth(number: string): string {
  const [, sign, whole, fraction, exponent] = number.match(/^(-?)(\d+)\.?(\d*)(.*)$/) ?? [];
  if (!whole) return number;
  const digits = whole.padStart(3, "0");
  return `${sign}${digits.slice(0, -2)}.${digits.slice(-2)}${fraction}${exponent}`;
}

export const isPlain = (cell: string): boolean => PLAIN.test(cell);

/** The number as Python writes it, with all its digits. Null when the cell is none under this decimal mark. */
export function readNumber(cell: string, mark: DecimalMark): string | null {
  if (mark === "." && PLAIN.test(cell)) return cell;
  if (STARTS_AS_WORD.test(cell) && !NOT_FINITE.test(cell)) return null;
  // Accounts write a negative number in brackets, or with its sign last.
  const text = cell
    .replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"))
    .replace(/^[−–]/, "-")
    .replace(/^\((.+)\)$|^(.*\d)-$/, "-$1$2");
  if (!text.endsWith("%")) return readDigits(text.replace(CURRENCY, ""), mark);
  const percent = readDigits(text.slice(0, -1).trimEnd(), mark);
  return percent && hundredth(percent);
}

function readDigits(text: string, mark: DecimalMark): string | null {
  if (NOT_FINITE.test(text)) return /nan/i.test(text) ? "nan" : text.startsWith("-") ? "-inf" : "inf";
  const match = text.match(FORMS[mark]);
  if (!match) return null;
  const [, sign, whole, point, fraction, exponent = ""] = match;
  const digits = whole.replace(/\D/g, "").replace(/^0+(?=\d)/, "") || "0";
  return `${sign === "-" ? sign : ""}${digits}${point ? `.${fraction || "0"}` : ""}${exponent}`;
}

export const isNumber = (cell: string): boolean => (readNumber(cell, ".") ?? readNumber(cell, ",")) !== null;

export const isMissing = (cell: string): boolean => MISSING.test(cell);

export const isDate = (cell: string): boolean => DATE.test(cell);

export const isTruth = (cell: string): boolean => /^(true|false)$/i.test(cell);

/** What can be an element of a tensor of numbers. */
export const isValue = (cell: string): boolean => isNumber(cell) || isTruth(cell);

export const isText = (cell: string): boolean => !isValue(cell) && !isMissing(cell);
