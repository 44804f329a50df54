import { Lexer, type Token } from "marked";

// The lexer runs on the page's own thread, and may scan to the end from each line or mark of emphasis.
export const LONGEST_MARKDOWN = 20_000;
const MOST_MARKS = 1000;
const MOST_NESTING = 40;

const childrenOf = (token: Token): Token[] =>
  token.type === "list"
    ? token.items
    : token.type === "table"
      ? [token.header, ...token.rows].flat().flatMap((cell) => cell.tokens)
      : ("tokens" in token && token.tokens) || [];

const fits = (tokens: Token[], room: number): boolean =>
  room > 0 && tokens.every((token) => fits(childrenOf(token), room - 1));

/** A text that is too long or too deeply nested to draw is one token, and shows as it was typed. */
export function tokensOf(text: string): Token[] {
  const asTyped = [{ type: "code", raw: text, text }];
  if (text.length > LONGEST_MARKDOWN || [/[*_~]/, "\n"].some((mark) => text.split(mark).length > MOST_MARKS))
    return asTyped;
  try {
    const tokens = Lexer.lex(text);
    return fits(tokens, MOST_NESTING) ? tokens : asTyped;
  } catch {
    // The lexer has run out of stack.
    return asTyped;
  }
}
