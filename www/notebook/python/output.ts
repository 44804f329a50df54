// The worker's side of what a cell prints. A loop that prints without end must not bury the page.
import type { Output } from "./protocol";

export const MAX_OUTPUT_CHARACTERS = 200_000;

/** This many writes go out as they come. Later ones are gathered, and go out at intervals. */
const PROMPT_WRITES = 200;
const INTERVAL_MS = 100;

export class OutputBuffer {
  private waiting: Output | undefined;
  private writes = 0;
  private characters = 0;
  private lastFlush = 0;

  constructor(private readonly send: (output: Output) => void) {}

  write(stream: Output["stream"], text: string): void {
    if (this.characters > MAX_OUTPUT_CHARACTERS) return;
    this.characters += text.length;
    if (this.waiting?.stream !== stream) this.flush();
    this.waiting ??= { kind: "output", stream, text: "" };
    this.waiting.text += text.slice(0, MAX_OUTPUT_CHARACTERS + 1);
    const isDue = ++this.writes <= PROMPT_WRITES || performance.now() - this.lastFlush > INTERVAL_MS;
    if (isDue || this.characters > MAX_OUTPUT_CHARACTERS) this.flush();
  }

  endCell(): void {
    this.flush();
    this.writes = this.characters = 0;
  }

  private flush(): void {
    if (this.waiting) this.send(this.waiting);
    this.waiting = undefined;
    this.lastFlush = performance.now();
  }
}
