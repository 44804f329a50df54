// The page's side of one Python. docs/notebook.md says what keeps it apart from the user's data.
import * as v from "valibot";
import { toBase64 } from "../../common/base64";
import { Pending } from "../../common/pending";
import type { Download } from "./download";
import { ANSWERS, type Files, message, type Output, type Requests } from "./protocol";
import { dropSnapshot, keepSnapshot, keptSnapshot } from "./snapshots";

/** A worker inherits the policy of the document that starts it. This one allows no request at all. */
const POLICY = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src data:";

/** A start that the browser blocks gives no error. */
const START_SECONDS = 120;

interface Listeners {
  onOutput(output: Output): void;
  onCrash(cause: string): void;
}

const buffersOf = (files: Files, snapshot?: Uint8Array): Transferable[] =>
  [...Object.values(files), ...(snapshot ? [snapshot] : [])].map(({ buffer }) => buffer as ArrayBuffer);

export class Connection {
  private readonly frame = document.createElement("iframe");
  private readonly pending = new Pending();
  private worker: Worker | undefined;

  constructor(private readonly listeners: Listeners) {}

  async start({ worker: script, ...files }: Download): Promise<void> {
    const kept = keptSnapshot();
    this.frame.hidden = true;
    this.frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    await new Promise((loaded) => {
      this.frame.addEventListener("load", loaded);
      document.body.append(this.frame);
    });
    // A `data:` address gives the worker an origin of its own, which has no storage and no cache.
    // Chromium takes an address of 2 MiB at most, and base64 is the shorter encoding.
    const address = `data:text/javascript;base64,${toBase64(script)}`;
    this.worker = new (this.frame.contentWindow as unknown as typeof window).Worker(address, {
      type: "module",
    });
    this.worker.addEventListener("message", ({ data }) => this.receive(data));
    this.worker.onmessageerror = () => this.listeners.onCrash("Its answer could not be received.");
    const fail = (cause: string): void => this.close(new Error(cause));
    this.worker.onerror = () => fail("This browser did not let its worker start.");
    const timer = setTimeout(fail, START_SECONDS * 1000, `It did not start within ${START_SECONDS} seconds.`);
    try {
      const made = await this.ask("start", files, await kept);
      if (made) void keepSnapshot(made);
    } catch (error) {
      // It may be damaged, and the next try must not fail for the same reason.
      void dropSnapshot();
      throw error;
    } finally {
      clearTimeout(timer);
    }
    // From here on an uncaught error is a cell's own, and the worker outlives it.
    if (this.worker) this.worker.onerror = null;
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    const { worker } = this;
    if (!worker) throw new Error("Python has restarted since. Run the cell again.");
    // Nothing else holds what a start is given, and a copy would take long.
    const moved = name === "start" ? buffersOf(...(args as Parameters<Requests["start"]>)) : [];
    const answer = await this.pending.add((id) => worker.postMessage({ id, name, args }, moved));
    const checked = v.safeParse(ANSWERS[name], answer);
    if (!checked.success) throw new Error("Python gave an answer that the page cannot read.");
    return checked.output as ReturnType<Requests[Name]>;
  }

  close(reason: Error = new Error("Python was stopped.")): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.frame.remove();
    this.pending.rejectAll(reason);
  }

  private receive(data: unknown): void {
    if (!this.worker || !v.is(message, data)) return;
    if (data.kind === "output") this.listeners.onOutput(data);
    else if (data.kind === "crash") this.listeners.onCrash(data.cause);
    else if (data.kind === "answer") this.pending.resolve(data.id, data.value);
    else this.pending.reject(data.id, new Error(data.cause));
  }
}
