// ANSI's codes for colours and emphasis.

/** The code that is in force for each aspect, such as `{ color: "38;5;33", weight: "1" }`. */
export type Style = Partial<Record<"color" | "background" | "weight" | "slant" | "line", string>>;

function aspectOf(code: number): keyof Style | undefined {
  if ([1, 2, 22].includes(code)) return "weight";
  if ([3, 23].includes(code)) return "slant";
  if ([4, 9, 24, 29].includes(code)) return "line";
  if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97)) return "color";
  if ((code >= 40 && code <= 49) || (code >= 100 && code <= 107)) return "background";
}

/** The style after `ESC [ parameters m`. */
export function restyled(before: Style, parameters: string): Style {
  let style = { ...before };
  const codes = parameters.split(/[;:]/).map((code) => Math.min(255, Number(code) || 0));
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at];
    const aspect = aspectOf(code);
    const following = code === 38 || code === 48 ? (codes[at + 1] === 5 ? 2 : 4) : 0;
    if (code === 0) style = {};
    else if (aspect && [22, 23, 24, 29, 39, 49].includes(code)) delete style[aspect];
    else if (aspect) style[aspect] = codes.slice(at, at + following + 1).join(";");
    at += following;
  }
  return style;
}

/** Black, red, green, yellow, blue, magenta, cyan and white. */
const BASIC = ["#3e424d", "#d93a3a", "#00a250", "#c79a00", "#208ffb", "#c04fb8", "#1fa5a8", "#a9aaa8"];

/** The CSS colour of a style's `color` or `background`. */
export function colourOf(parameters: string): string {
  const [code, form, first = 0, green = 0, blue = 0] = parameters.split(";").map(Number);
  if (code % 10 !== 8) return BASIC[code % 10];
  if (form !== 5) return `rgb(${first} ${green} ${blue})`;
  if (first < 16) return BASIC[first % 8];
  const cube = (step: number): number => [0, 95, 135, 175, 215, 255][Math.floor((first - 16) / step) % 6];
  return `rgb(${[36, 6, 1].map((step) => (first < 232 ? cube(step) : 8 + 10 * (first - 232))).join(" ")})`;
}
