// Printed text as a terminal leaves it. A progress bar that is redrawn takes up only its one line.
import { restyled, type Style } from "./ansi";

/** A command with its parameters and letter, a title or link, another escape, a control, or plain text. */
const PIECE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what a terminal obeys
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]?|[\0-\x08\n-\x1f]|([^\0-\x08\n-\x1f]+)/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape that the next write may complete
const UNFINISHED = /\x1b(\[[0-?]{0,64}|\][^\x07\x1b\n]{0,2000})?$/;

/** A stretch of characters in one style, which is given as the parameters that set it. */
export interface Span {
  text: string;
  style: string;
}

class Line {
  readonly characters: string[] = [];
  readonly styles: string[] = [];
  private made: Span[] | undefined;

  put(column: number, character: string, style: string): void {
    while (this.characters.length < column) this.put(this.characters.length, " ", "");
    this.characters[column] = character;
    this.styles[column] = style;
    this.made = undefined;
  }

  /** Gives the number of characters that went. */
  endAt(column: number): number {
    this.made = undefined;
    this.styles.splice(column);
    return this.characters.splice(column).length;
  }

  get spans(): Span[] {
    if (this.made) return this.made;
    this.made = [];
    for (let start = 0, end = 1; start < this.characters.length; end++) {
      if (this.styles[end] === this.styles[start]) continue;
      this.made.push({ text: this.characters.slice(start, end).join(""), style: this.styles[start] });
      start = end;
    }
    return this.made;
  }
}

export class Terminal {
  /** The characters and line ends that it holds. */
  size = 0;
  private readonly lines = [new Line()];
  private row = 0;
  private column = 0;
  private style: Style = {};
  private held = "";

  /** False if the text was cut, since the size would have passed `most`. */
  write(written: string, most: number): boolean {
    const text = this.held + written;
    this.held = text.match(UNFINISHED)?.[0] ?? "";
    for (const [piece, parameters, command, plain] of text
      .slice(0, text.length - this.held.length)
      .matchAll(PIECE)) {
      if (plain && !this.print(plain, most)) return false;
      if (piece === "\n" && !this.feedLine(most)) return false;
      if (piece === "\r") this.column = 0;
      else if (piece === "\b") this.backspace();
      else if (command) this.obey(command, parameters);
    }
    return true;
  }

  /** Neighbours of one style are joined, so that plain text is one span. */
  get spans(): Span[] {
    const all: Span[] = [];
    const add = ({ text, style }: Span): void => {
      const last = all.at(-1);
      if (last?.style === style) last.text += text;
      else all.push({ text, style });
    };
    for (const [row, line] of this.lines.entries()) {
      if (row > 0) add({ text: "\n", style: "" });
      line.spans.forEach(add);
    }
    return all;
  }

  /** What it shows, with no escapes but those of styles. */
  get text(): string {
    return this.spans.map(({ text, style }) => (style ? `\x1b[${style}m${text}\x1b[0m` : text)).join("");
  }

  private print(text: string, most: number): boolean {
    const line = this.lines[this.row];
    const style = Object.values(this.style).join(";");
    for (const character of text) {
      const growth = Math.max(0, this.column + 1 - line.characters.length);
      if (this.size + growth > most) return false;
      this.size += growth;
      line.put(this.column++, character, style);
    }
    return true;
  }

  private feedLine(most: number): boolean {
    if (this.row === this.lines.length - 1) {
      if (this.size >= most) return false;
      this.lines.push(new Line());
      this.size++;
    }
    this.row++;
    this.column = 0;
    return true;
  }

  /** At the end of a line it takes the character away, as in Jupyter. */
  private backspace(): void {
    if (this.column === 0) return;
    const line = this.lines[this.row];
    if (this.column-- === line.characters.length) this.size -= line.endAt(this.column);
  }

  private obey(command: string, parameters: string): void {
    const count = Math.min(1000, Number(parameters) || 1);
    const line = this.lines[this.row];
    if (command === "m") this.style = restyled(this.style, parameters);
    else if (command === "A" || command === "F") this.row = Math.max(0, this.row - count);
    else if (command === "B" || command === "E") this.row = Math.min(this.lines.length - 1, this.row + count);
    else if (command === "C") this.column += count;
    else if (command === "D") this.column = Math.max(0, this.column - count);
    else if (command === "G") this.column = count - 1;
    else if (command === "K" && parameters !== "1")
      this.size -= line.endAt(parameters === "2" ? 0 : this.column);
    if (command === "E" || command === "F") this.column = 0;
  }
}
