import { Pending } from "../common/pending";
import type { EngineCalls, Reply, Request } from "../engine/results";

interface Listeners {
  onStep(id: string): void;
  /** `during` is the request that it died of, if it did. */
  onDeath(cause: string, during?: Request["name"]): void;
}

/** One engine worker. */
export class Connection {
  private readonly worker = new Worker(new URL("../engine/worker.ts", import.meta.url), { type: "module" });
  private readonly pending = new Pending();
  private closed?: Error;

  constructor({ onStep, onDeath }: Listeners) {
    // A script that fails to load gives a plain event, with no message.
    this.worker.onerror = (event) => onDeath(event.message ?? "Its script could not be downloaded.");
    this.worker.onmessageerror = () => onDeath("Its answer could not be received.");
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("running" in data) onStep(data.running);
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

  close(): void {
    this.closed = new Error("The engine was stopped.");
    this.worker.onmessage = this.worker.onerror = this.worker.onmessageerror = null;
    this.worker.terminate();
    this.pending.rejectAll(this.closed);
  }
}
