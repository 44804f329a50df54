// What a cell prints and displays. The worker posts each event at once, since a cell that then hangs never
// gets to post another. The page gathers them, since a loop that prints without end must not bury it.
import { OutputList, type Outputs, sizeOf } from "../outputs/list";
import type { Output, OutputEvent } from "./protocol";

const INTERVAL_MS = 40;
/** What an event is taken to cost the page: so much each, and so much for each character. */
const EVENT_MS = 0.05;
const CHARACTER_MS = 2e-5;
/** How far the worker may run ahead of the page. */
const LEAD_MS = 500;

/**
 * The worker's side, for one run. It keeps the list too, so as not to post what the page would drop.
 * What redraws itself reaches no limit, so past the page's pace Python is made to wait.
 */
export function outputSender(send: (output: Output) => void): (event: OutputEvent) => void {
  const list = new OutputList();
  let pageIsFreeAt = 0;
  return (event) => {
    if (!list.add(event)) return;
    while (performance.now() < pageIsFreeAt - LEAD_MS);
    send({ kind: "output", event });
    const size = "text" in event ? event.text.length : "data" in event ? sizeOf(event) : 0;
    pageIsFreeAt = Math.max(pageIsFreeAt, performance.now()) + EVENT_MS + size * CHARACTER_MS;
  };
}

/** The page's side, for one run. */
export class Printout {
  private readonly list = new OutputList();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly show: (outputs: Outputs) => void) {}

  add(event: OutputEvent): void {
    if (this.list.add(event)) this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS);
  }

  flush(): void {
    if (this.timer !== undefined) this.show(this.list.state);
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
