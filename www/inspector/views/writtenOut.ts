// A cell's terms as an equation.
import { counted, grouped } from "../../common/words";
import type { Terms } from "../../tensors/accounts";
import { brief } from "./brief";

const JOINS = { sum: " + ", mean: " + ", product: " × ", max: ", ", min: ", ", all: " and ", any: " or " };

export function writtenOut(name: string, { kind, count, real, start, terms }: Terms, result: string): string {
  const isWeighted = terms[0].length > 1;
  // A convolution multiplies its padding, as zeros. A pooling leaves it out.
  const factors = terms
    .filter(([{ text }]) => isWeighted || text !== null)
    .map((term) => term.map(({ text }) => text ?? "0"));
  const signed = (text: string): string =>
    text.startsWith("-") && JOINS[kind] !== ", " ? `(${brief(text)})` : brief(text);
  const others = (left: number, which: string): string[] => (left ? [`…${grouped(left)} ${which}…`] : []);
  const listed = [
    ...others(start, "earlier"),
    ...factors.map((term) => term.map(signed).join("×")),
    ...others(count - start - terms.length, "more"),
  ].join(JOINS[kind]);
  const formula =
    kind === "mean" ? `(${listed}) / ${grouped(real)}` : JOINS[kind] === ", " ? `${kind}(${listed})` : listed;
  const isRounded = factors
    .flat()
    .some((text) => brief(text) !== text && Number(brief(text)) !== Number(text));
  // The mean of integers drops its fraction.
  const sign = isRounded ? "≈" : kind === "mean" && /^-?\d+$/.test(result) ? "→" : "=";
  return `${name} = ${formula} ${sign} ${result}`;
}

export function remarkOn({ count, real, terms }: Terms): string {
  const isWeighted = terms[0].length > 1;
  const whole = counted(count, isWeighted ? "product" : "cell");
  if (real === count) return `${whole}.`;
  const padding = grouped(count - real);
  return isWeighted
    ? `${whole}, ${padding} of them with padding, which counts as 0.`
    : `${whole}, ${padding} of them padding, which a pooling leaves out.`;
}
