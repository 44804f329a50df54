import { Pending } from "../common/pending";
import { downloadCore, downloadModule } from "../common/wasm";
import { loadAttachments } from "../document/attachments";
import type { Step } from "../document/format";
import { type Catalog, catalogOf, modulesOf, type TableEntry } from "../engine/catalog";
import type { EngineCalls, Progress, Reply, Request } from "../engine/results";

interface Listeners extends Partial<Progress> {
  /** `during` is the request that it died of, if it did. */
  onDeath(cause: string, during?: Request["name"]): void;
}

/** One engine worker. */
export class Connection {
  private readonly worker = new Worker(new URL("../engine/worker.ts", import.meta.url), { type: "module" });
  private attached: string[] = [];
  private catalog: Catalog = new Map();
  private readonly provided = new Set<string>();
  private readonly pending = new Pending();
  private closed?: Error;

  constructor({ onStep, onResult, onDeath }: Listeners) {
    // A script that fails to load gives a plain event, with no message.
    this.worker.onerror = (event) => onDeath(event.message ?? "Its script could not be downloaded.");
    this.worker.onmessageerror = () => onDeath("Its answer could not be received.");
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("running" in data) onStep?.(data.running);
      else if ("early" in data) onResult?.(data.early);
      else if ("answer" in data) this.pending.resolve(data.id, data.answer);
      else if ("fatal" in data) onDeath(data.fatal, data.during);
      else this.pending.reject(data.id, new Error(data.refusal));
    };
  }

  ask<Name extends keyof EngineCalls>(
    name: Name,
    ...args: Parameters<EngineCalls[Name]>
  ): Promise<Awaited<ReturnType<EngineCalls[Name]>>> {
    return this.pending.add((id) => {
      if (this.closed) throw this.closed;
      this.worker.postMessage({ id, name, args } satisfies Request);
    }) as never;
  }

  async start(): Promise<TableEntry[]> {
    const entries = await this.ask("start", await downloadCore());
    this.catalog = catalogOf(entries);
    return entries;
  }

  /** Downloads the second modules that these steps are the first to need. */
  async provideFor(steps: Step[]): Promise<void> {
    for (const module of modulesOf(steps.map(({ op }) => this.catalog.get(op)))) {
      if (!this.provided.has(module)) await this.ask("provide", module, await downloadModule(module));
      this.provided.add(module);
    }
  }

  /** Data that is not found is looked for again next time, since another tab may still be storing it. */
  async attach(keys: string[]): Promise<void> {
    if (String(keys) === String(this.attached)) return;
    const kept = keys.filter((key) => this.attached.includes(key));
    const added = await loadAttachments(keys.filter((key) => !kept.includes(key)));
    await this.ask("attach", added, kept);
    this.attached = keys.filter((key) => kept.includes(key) || added.has(key));
  }

  close(): void {
    this.closed = new Error("The engine was stopped.");
    this.worker.onmessage = this.worker.onerror = this.worker.onmessageerror = null;
    this.worker.terminate();
    this.pending.rejectAll(this.closed);
  }
}
