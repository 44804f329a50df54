// Takes out of a text what Markdown's lexer must not see: formulas, whose marks mean something else, and
// pictures written in base64, which would make the text too long.

export interface Formula {
  /** As it was typed. */
  source: string;
  tex: string;
  isBlock: boolean;
}

/** A picture's type and content, by the address that a text uses for it. */
export type Pictures = Map<string, [type: string, content: string]>;

/** Stands for the formula of this number, between two characters of private use. */
export const FORMULA_MARK = /\ue000(\d+)\ue001/g;

const pattern = (...choices: RegExp[]): RegExp =>
  new RegExp(choices.map(({ source }) => source).join("|"), "gm");

const FORMULA_OR_CODE = pattern(
  /^[ \t>]*(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\k<fence>|(?![\s\S]))/,
  /(?<!`)(?<ticks>`+)(?!`)(?:(?!\n\s*\n)[\s\S])*?(?<!`)\k<ticks>(?!`)/,
  /<!--[\s\S]*?-->|<(?<tag>code|pre)\b[\s\S]*?<\/\k<tag>>|https?:\/\/[^\s<>()]+/,
  /\$\$(?<block>[\s\S]+?)\$\$/,
  /\\\\\[(?<bracketed>[\s\S]+?)\\\\\]|\\\\\((?<bracketedInline>.+?)\\\\\)/,
  /(?<environment>\\begin\{(?<name>[a-zA-Z]+\*?)\}[\s\S]*?\\end\{\k<name>\})/,
  // Two prices, as in "$5 or $10", are no formula.
  /\$(?!\d[^$\\^_=]*\s\$)(?<inline>(?:\\.|(?!\n\s*\n)[^$\\`])+)\$(?!\d)/,
  /\\[\\$`]/,
);

export function withoutFormulas(text: string): { text: string; formulas: Formula[] } {
  const formulas: Formula[] = [];
  const rest = text.replace(FORMULA_OR_CODE, (source, ...details) => {
    const { block, bracketed, environment, inline, bracketedInline } = details.at(-1);
    const tex: string | undefined = block ?? bracketed ?? environment ?? inline ?? bracketedInline;
    if (tex === undefined) return source;
    const isQuoted = /^[ \t]*>/.test(text.slice(text.lastIndexOf("\n", details.at(-3)) + 1));
    const isBlock = !(inline ?? bracketedInline);
    formulas.push({ source, tex: isQuoted ? tex.replace(/\n[ \t>]+/g, "\n") : tex, isBlock });
    return `\ue000${formulas.length - 1}\ue001`;
  });
  return { text: rest, formulas };
}

/** Adds them to `pictures`. */
export const withoutPictures = (text: string, pictures: Pictures): string =>
  text.replace(
    /(\]\(|\]: *|\bsrc\s*=\s*["']?)data:(image\/[\w+.-]+)(?:;charset=[\w-]+)?;base64, ?([\w+/=\r\n]+(?=["')])|[\w+/=]+)/g,
    (_, before, type, content) => {
      const address = `inline:${pictures.size}`;
      pictures.set(address, [type, content]);
      return before + address;
    },
  );
