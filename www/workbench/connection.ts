import type { EngineCalls, Reply, Request } from "../engine/results";

interface Listeners {
  onStep(id: string): void;
  onDeath(cause: string): void;
}

/** One engine worker. Once it is closed, its questions stay unanswered. */
export class Connection {
  private readonly worker = new Worker(new URL("../engine/worker.ts", import.meta.url), { type: "module" });
  private readonly waiting = new Map<number, { resolve(answer: never): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor({ onStep, onDeath }: Listeners) {
    this.worker.onerror = (event) => onDeath(event.message ?? "Its script could not be downloaded.");
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("running" in data) return onStep(data.running);
      const question = this.waiting.get(data.id);
      this.waiting.delete(data.id);
      if ("answer" in data) question?.resolve(data.answer as never);
      else if (data.fatal) onDeath(data.error);
      else question?.reject(new Error(data.error));
    };
  }

  ask<Name extends keyof EngineCalls>(
    name: Name,
    ...args: Parameters<EngineCalls[Name]>
  ): Promise<Awaited<ReturnType<EngineCalls[Name]>>> {
    const id = ++this.lastId;
    this.worker.postMessage({ id, name, args } satisfies Request);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  close(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}
