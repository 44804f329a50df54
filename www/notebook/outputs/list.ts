// One run's outputs in order, as its events leave them, within the limits that docs/limits.md states.
import { byteSize, grouped } from "../../common/words";
import type { Display, Output, Stream } from "../../document/outputs";
import type { OutputEvent } from "../python/protocol";
import { Terminal } from "./terminal";

export const MOST_PRINTED = 200_000;
const MOST_DISPLAYED = 20_000_000;
export const MOST_OUTPUTS = 2000;

export type Limit = "printed" | "displayed" | "outputs";
export const PAST_LIMIT: Record<Limit, string> = {
  printed: `The rest of the output is left out, since a cell shows at most ${grouped(MOST_PRINTED)} printed characters.`,
  displayed: `Some output is left out, since a cell shows at most ${byteSize(MOST_DISPLAYED)} of pictures and HTML.`,
  outputs: `The rest of the output is left out, since a cell shows at most ${grouped(MOST_OUTPUTS)} outputs.`,
};

/** An id lets a later event replace the display, for as long as the page is open. */
export type LiveOutput = Output & { displayId?: string };

export interface Outputs {
  outputs: LiveOutput[];
  /** The limits that have kept something out. */
  passed?: Limit[];
}

type Shown = Extract<OutputEvent, { data: unknown }>;

export const sizeOf = ({ data, metadata }: Pick<Display, "data" | "metadata">): number =>
  [...Object.values(data), metadata].reduce<number>(
    (sum, form) => sum + (typeof form === "string" ? form : (JSON.stringify(form) ?? "")).length,
    0,
  );

/** The same list, if it has no display of that id. */
export const updated = (outputs: LiveOutput[], { id, data, metadata }: Shown): LiveOutput[] =>
  outputs.some(({ displayId }) => displayId === id)
    ? outputs.map((output) => (output.displayId === id ? { ...output, data, metadata } : output))
    : outputs;

export class OutputList {
  private outputs: LiveOutput[] = [];
  /** The stream that is still being written, which follows `outputs`. */
  private open: { name: Stream["name"]; terminal: Terminal } | undefined;
  private printed = 0;
  private displayed = 0;
  private readonly passed = new Set<Limit>();
  private clearsNext = false;

  /** False if the event changes nothing, since a limit was passed before. */
  add(event: OutputEvent): boolean {
    if (event.type === "clear") {
      this.clearsNext = event.wait;
      if (!event.wait) this.clear();
      return true;
    }
    if (event.type === "update") return this.update(event);
    if (this.clearsNext) this.clear();
    return event.type === "stream" ? this.print(event) : this.display(event);
  }

  get state(): Outputs {
    return { outputs: [...this.outputs, ...this.openStream()], passed: [...this.passed] };
  }

  private clear(): void {
    this.outputs = [];
    this.open = undefined;
    this.printed = this.displayed = 0;
    this.passed.clear();
    this.clearsNext = false;
  }

  private openStream(): Stream[] {
    const { open } = this;
    return open?.terminal.size ? [{ output_type: "stream", name: open.name, text: open.terminal.text }] : [];
  }

  /** Ends the open stream, and tells whether another output may follow. */
  private makeRoom(): boolean {
    this.outputs.push(...this.openStream());
    this.printed += this.open?.terminal.size ?? 0;
    this.open = undefined;
    return this.outputs.length < MOST_OUTPUTS;
  }

  private pass(limit: Limit): boolean {
    const isNews = !this.passed.has(limit);
    this.passed.add(limit);
    return isNews;
  }

  private print({ name, text }: Pick<Stream, "name" | "text">): boolean {
    if (this.passed.has("printed")) return false;
    if (this.open?.name !== name) {
      if (!this.makeRoom()) return this.pass("outputs");
      this.open = { name, terminal: new Terminal() };
    }
    return this.open.terminal.write(text, MOST_PRINTED - this.printed) || this.pass("printed");
  }

  private display(event: Shown): boolean {
    const { type, data, metadata, id } = event;
    if (id) this.update(event);
    const size = sizeOf(event);
    if (this.displayed + size > MOST_DISPLAYED) return this.pass("displayed");
    // A cell's value shows even after too many outputs.
    if (!this.makeRoom() && (type !== "value" || this.outputs.length > MOST_OUTPUTS))
      return this.pass("outputs");
    this.displayed += size;
    const output_type = type === "value" ? "execute_result" : "display_data";
    this.outputs.push({ output_type, data, metadata, ...(id && { displayId: id }) });
    return true;
  }

  private update(event: Shown): boolean {
    if (!event.id) return false;
    const size = sizeOf(event);
    let displayed = this.displayed;
    for (const output of this.outputs)
      if (output.displayId === event.id && "data" in output) displayed += size - sizeOf(output);
    if (Math.max(displayed, size) > MOST_DISPLAYED) return this.pass("displayed");
    this.displayed = displayed;
    this.outputs = updated(this.outputs, event);
    return true;
  }
}
