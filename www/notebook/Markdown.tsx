// Draws Markdown from its tokens. No HTML is ever parsed, so a text cell can hold nothing but text and links.
import type { MarkedToken, Token, Tokens } from "marked";
import type { ComponentChild, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { tokensOf } from "./markdownTokens";

const all = (tokens: Token[] = []): ComponentChild[] => tokens.map((token) => one(token as MarkedToken));

function row(cells: Tokens.TableCell[], Tag: "th" | "td"): JSX.Element {
  return (
    <tr>
      {cells.map((cell, column) => (
        <Tag key={column}>{all(cell.tokens)}</Tag>
      ))}
    </tr>
  );
}

function one(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "heading":
      return token.depth === 1 ? <h2>{all(token.tokens)}</h2> : <h3>{all(token.tokens)}</h3>;
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "list": {
      const List = token.ordered ? "ol" : "ul";
      return (
        <List start={token.start || undefined}>
          {token.items.map((item, place) => (
            <li key={place}>{all(item.tokens)}</li>
          ))}
        </List>
      );
    }
    case "table":
      return (
        <table>
          <thead>{row(token.header, "th")}</thead>
          <tbody>{token.rows.map((cells) => row(cells, "td"))}</tbody>
        </table>
      );
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{all(token.tokens)}</strong>;
    case "em":
      return <em>{all(token.tokens)}</em>;
    case "del":
      return <del>{all(token.tokens)}</del>;
    case "link":
      if (!/^https?:\/\//.test(token.href)) return all(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noopener noreferrer">
          {all(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    default:
      return "text" in token ? token.text : null;
  }
}

export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => <div class="markdown">{all(tokensOf(text))}</div>, [text]);
}
