// Indents by Python's tokens. The editor's grammar will not do: it reads `2.` as a member whose name is to come.
import { type IndentContext, indentService } from "@codemirror/language";

/** A bracket or a string that has not ended. `:` stands for the format in a field of an f-string. */
interface Opener {
  mark: string;
  at: number;
  hasFields?: boolean;
}

interface Statement {
  at: number;
  keyword: string;
}

interface Scan {
  open: Opener[];
  statements: Statement[];
  /** The last token that is no comment, and where it ends. */
  last: string;
  end: number;
}

const IN_CODE = /#.*|\\\n?|(?:[rbuft]{1,2})?(?:"{3}|'{3}|["'])|\w+|\n|\S/giy;
const IN_STRING = /\\[^{]|\{\{|"{3}|'{3}|./gsy;
const QUOTE = /["']+$/;
/** The statements that each clause can go on from. */
const FOLLOWS: Record<string, string[]> = {
  else: ["if", "elif", "for", "while", "except"],
  elif: ["if", "elif"],
  except: ["try", "except"],
  finally: ["try", "except", "else"],
  case: ["case"],
};
const CLAUSE = /^\s*(else|elif|except|finally|case(?=\s+[^\s=]))\b/;

const isText = (opener?: Opener): boolean => !!opener && /["':]/.test(opener.mark);

/** Takes one token of a string or a format, and gives its length. */
function readText(open: Opener[], token: string, at: number): number {
  const { mark, hasFields } = open[open.length - 1];
  if (mark === ":" ? token === "}" : token.startsWith(mark) || (token === "\n" && mark.length === 1)) {
    open.length -= mark === ":" ? 2 : 1;
    return token === "\n" ? 0 : mark.length;
  }
  if (token === "{" && hasFields) open.push({ mark: "{", at });
  return token.length;
}

function readCode(open: Opener[], token: string, at: number): void {
  const quote = QUOTE.exec(token)?.[0];
  if (quote) open.push({ mark: quote, at, hasFields: /[ft]/i.test(token) });
  else if ("([{".includes(token)) open.push({ mark: token, at });
  else if (")]}".includes(token)) open.pop();
  else if (token === ":" && open.at(-1)?.mark === "{" && open.at(-2)?.hasFields)
    open.push({ mark: ":", at, hasFields: true });
}

function scan(text: string): Scan {
  const found: Scan = { open: [], statements: [], last: "", end: 0 };
  let isNew = true;
  for (let at = 0; at < text.length; ) {
    const inText = isText(found.open.at(-1));
    const pattern = inText ? IN_STRING : IN_CODE;
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0] ?? " ";
    if (inText) {
      at += readText(found.open, token, at);
      Object.assign(found, { last: "string", end: at });
      continue;
    }
    if (token === "\n") isNew = found.open.length === 0;
    else if (!/^[ #]/.test(token)) {
      const isName = token === "case" && !CLAUSE.test(text.slice(at));
      if (isNew) found.statements.push({ at, keyword: isName ? "" : token });
      else if (found.last === "async") found.statements[found.statements.length - 1].keyword = token;
      isNew = false;
      readCode(found.open, token, at);
      Object.assign(found, { last: token, end: at + token.length });
    }
    at += token.length;
  }
  return found;
}

/** Under the bracket's first item, or one level in if that is on a later line. */
function withinBracket(context: IndentContext, { at }: Opener, position: number): number {
  const line = context.state.doc.lineAt(at);
  const gap = /^\s*(?=[^\s#])/.exec(context.state.sliceDoc(at + 1, Math.min(line.to, position)))?.[0];
  const closes = /^\s*[)\]}]/.test(context.textAfterPos(position));
  if (gap !== undefined) return context.column(closes ? at : at + 1 + gap.length, -1);
  return context.lineIndent(at, -1) + (closes ? 0 : context.unit);
}

/** The level of the nearest open statement that the clause can belong to, no deeper than it was typed. */
function clauseLevel(context: IndentContext, statements: Statement[], clause: string, typed: number): number {
  let deepest = typed;
  for (const { at, keyword } of statements.toReversed()) {
    const level = context.lineIndent(at, -1);
    if (level > deepest) continue;
    if (FOLLOWS[clause].includes(keyword)) return level;
    if (clause === "case" && keyword === "match") break;
    deepest = level - 1;
  }
  return typed;
}

/** Null leaves a line as it is, and gives a new line the indent of the one above. */
function indentAt(context: IndentContext, position: number): number | null {
  const { doc } = context.state;
  const { open, statements, last, end } = scan(doc.sliceString(0, position));
  const inner = open.at(-1);
  if (open.some(isText)) return null;
  if (inner) return withinBracket(context, inner, position);

  const line = doc.lineAt(position);
  const typed = context.countColumn(line.text, line.text.search(/\S|$/));
  const statement = statements.at(-1);
  if (!statement) return typed;
  const level = context.lineIndent(statement.at, -1);
  const clause = CLAUSE.exec(context.textAfterPos(position))?.[1];
  const isBreak = context.simulatedBreak !== null;
  if (last.startsWith("\\")) return level + context.unit;
  if (isBreak && end <= line.from) return typed;
  if (last === ":") return level + context.unit;
  if (clause) return clauseLevel(context, statements, clause, isBreak ? level : typed);
  return isBreak ? level : Math.min(typed, level);
}

export const indentation = indentService.of(indentAt);
