// The page's side of the worker that reads a file.
import { downloadCore } from "../common/wasm";
import { checkPixelCount } from "./canvas";
import type { Reply, Request } from "./messages";
import type { Content } from "./read";
import type { Choices, Progress } from "./values";

/** Each file has a worker of its own. Ending it cancels the work, and gives back all its memory. */
export function readInBackground(
  file: File,
  choices: Choices,
  progress: Progress,
  cancel: AbortSignal,
): Promise<Content> {
  cancel.throwIfAborted();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const ask = (more?: Pick<Request, "useCanvas" | "core">): void =>
    worker.postMessage({ file, choices, ...more } satisfies Request);
  return new Promise<Content>((resolve, reject) => {
    cancel.addEventListener("abort", () => reject(cancel.reason));
    // A script that fails to load gives a plain event, with no message.
    worker.onerror = (event) =>
      reject(new Error(event.message ?? "The reader of files could not be downloaded."));
    worker.onmessageerror = () => reject(new Error("It needs more memory than this browser gives."));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("done" in data) progress(data.done);
      else if ("content" in data) resolve(data.content);
      else if ("refusal" in data) reject(new Error(data.refusal));
      else if ("needsCore" in data) downloadCore().then((core) => ask({ core }), reject);
      else checkPixelCount(file).then(() => ask({ useCanvas: true }), reject);
    };
    ask();
  }).finally(() => worker.terminate());
}
