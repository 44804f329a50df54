// What a cell prints. The worker posts each write at once, since a cell that then hangs never gets to post
// another. The page gathers them, since a loop that prints without end must not bury it.
import type { Output } from "./protocol";

const MAX_CHARACTERS = 200_000;
const INTERVAL_MS = 40;

export interface Printed {
  printed: Omit<Output, "kind">[];
  /** More was printed than is kept. */
  cut?: boolean;
}

/** The worker's side, for one run. It posts one character too many, by which the page knows of the cut. */
export function outputSender(
  send: (output: Output) => void,
): (stream: Output["stream"], text: string) => void {
  let room = MAX_CHARACTERS + 1;
  return (stream, text) => {
    if (room > 0 && text) send({ kind: "output", stream, text: text.slice(0, room) });
    room -= text.length;
  };
}

/** The page's side, for one run. */
export class Printout {
  private readonly parts: Printed["printed"] = [];
  private room = MAX_CHARACTERS;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly show: (printed: Printed) => void) {}

  add({ stream, text }: Output): void {
    if (this.room < 0) return;
    const earlier = this.parts.at(-1)?.stream === stream ? this.parts.pop()?.text : "";
    this.parts.push({ stream, text: earlier + text.slice(0, this.room) });
    this.room -= text.length;
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  }

  flush(): void {
    if (this.timer !== undefined) this.show({ printed: [...this.parts], cut: this.room < 0 });
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
