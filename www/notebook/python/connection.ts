// The page's side of one Python. docs/notebook.md says what keeps it apart from the user's data.
import * as v from "valibot";
import type { Download } from "./download";
import { ANSWERS, message, type Output, type Requests } from "./protocol";

/** A worker inherits the policy of the document that starts it. This one allows no request at all. */
const POLICY = "default-src 'none'; script-src blob: 'wasm-unsafe-eval'; worker-src data:";

/** A start that the browser blocks gives no error. */
const START_SECONDS = 120;

interface Listeners {
  onOutput(output: Output): void;
  onCrash(cause: string): void;
}

export class Closed extends Error {}

export class Connection {
  private readonly frame = document.createElement("iframe");
  private readonly waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  private worker: Worker | undefined;
  private lastId = 0;

  constructor(private readonly listeners: Listeners) {}

  async start({ worker: script, ...files }: Download): Promise<void> {
    this.frame.hidden = true;
    this.frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    await new Promise((loaded) => {
      this.frame.addEventListener("load", loaded);
      document.body.append(this.frame);
    });
    // A `data:` address gives the worker an origin of its own, which has no storage and no cache.
    const address = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(script))}`;
    this.worker = new (this.frame.contentWindow as unknown as typeof window).Worker(address, {
      type: "module",
    });
    this.worker.addEventListener("message", ({ data }) => this.receive(data));
    const fail = (cause: string): void => this.close(new Error(cause));
    this.worker.onerror = () => fail("This browser did not let its worker start.");
    const timer = setTimeout(fail, START_SECONDS * 1000, `It did not start within ${START_SECONDS} seconds.`);
    await this.ask("start", files).finally(() => clearTimeout(timer));
    this.worker.onerror = null;
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    const { worker } = this;
    if (!worker) throw new Closed("Python has restarted since. Run the cell again.");
    const id = ++this.lastId;
    const answer = await new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      worker.postMessage({ id, name, args });
    });
    const checked = v.safeParse(ANSWERS[name], answer);
    if (!checked.success) throw new Error("Python gave an answer that the page cannot read.");
    return checked.output as ReturnType<Requests[Name]>;
  }

  close(reason: Error = new Closed("Python was stopped.")): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.frame.remove();
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private receive(data: unknown): void {
    if (!this.worker || !v.is(message, data)) return;
    if (data.kind === "output") this.listeners.onOutput(data);
    else if (data.kind === "crash") this.listeners.onCrash(data.cause);
    else {
      const request = this.waiting.get(data.id);
      this.waiting.delete(data.id);
      if (data.kind === "answer") request?.resolve(data.value);
      else request?.reject(new Error(data.cause));
    }
  }
}
