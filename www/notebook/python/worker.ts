// Runs in the isolated worker, beside the user's Python.
import type { PyProxy } from "pyodide/ffi";
import { Handle } from "../../../js/wire/index";
import type { Parts } from "../../../python/host/bundles";
import { messageOf, unwrapped } from "../../common/problems";
import type { Queries } from "../../tensors/source";
import { createQueries } from "../../tensors/worker/queries";
import { boot } from "./boot";
import { createFolder } from "./folder";
import { CAN_INTERRUPT } from "./jspi";
import { outputSender } from "./output";
import { type Interruptible, interruptible, whenFree } from "./pauses";
import type { Files, Message, Request } from "./protocol";

const post = (message: Message): void => self.postMessage(message);
const crash = (error: unknown): void => post({ kind: "crash", cause: messageOf(unwrapped(error)) });

let notebook: PyProxy;
let folder: object = {};
let cells: Interruptible | undefined;
let output = outputSender(post);

const queries = createQueries((id) => {
  const words = notebook.handle_of(id);
  const [tag, identity, index, generation] = words;
  words.destroy();
  return new Handle(tag, identity, index, generation);
});

function writer(stream: "stdout" | "stderr") {
  const decoder = new TextDecoder();
  return {
    write(bytes: Uint8Array): number {
      output({ type: "stream", name: stream, text: decoder.decode(bytes, { stream: true }) });
      return bytes.length;
    },
  };
}

/** Bundles wait here until Python first needs them. */
const received = new Map<string, Parts>();
const missed = new Set<string>();

function takeBundle(bundle: string, wanted: string): Parts | undefined {
  const parts = received.get(bundle);
  if (!received.delete(bundle)) missed.add(wanted);
  return parts;
}

async function start(files: Files, snapshot?: Uint8Array): Promise<Uint8Array | null> {
  const { pyodide, made } = await boot(files, snapshot, takeBundle, crash);
  folder = createFolder(pyodide);
  pyodide.setStdout(writer("stdout"));
  pyodide.setStderr(writer("stderr"));
  pyodide.pyimport("interpreter.outputs").connect((event: string) => output(JSON.parse(event)));
  notebook = pyodide.pyimport("interpreter.notebook");
  // It can reach nothing, and in Firefox a blocking request breaks the next pause of the cell that made it.
  Reflect.deleteProperty(self, "XMLHttpRequest");
  if (CAN_INTERRUPT) cells = interruptible(pyodide);
  return made;
}

function inspect(name: keyof Queries, args: unknown[]): unknown {
  notebook.enter_eager();
  try {
    return (queries[name] as (...args: unknown[]) => unknown)(...args);
  } finally {
    notebook.leave_eager();
  }
}

async function answer({ name, args }: Request): Promise<unknown> {
  if (name === "start") return start(...(args as [Files, Uint8Array?]));
  if (name === "receive") {
    received.set(...(args as [string, Parts]));
    return null;
  }
  if (name in folder) return Reflect.get(folder, name)(...args);
  if (name === "interrupt") {
    cells?.interrupt();
    return null;
  }
  if (name in queries) return inspect(name as keyof Queries, args);
  if (name === "run") output = outputSender(post);
  // A cell with a top-level `await` gives a task.
  const reply = JSON.parse(
    await (name === "run" && cells ? cells.run(notebook.run, args) : notebook[name](...args)),
  );
  if (name === "run") reply.missed = [...missed];
  missed.clear();
  return reply;
}

async function respond(request: Request): Promise<void> {
  try {
    post({ kind: "answer", id: request.id, value: await answer(request) });
  } catch (error) {
    if (unwrapped(error) instanceof WebAssembly.RuntimeError) crash(error);
    else post({ kind: "refusal", id: request.id, cause: messageOf(error) });
  }
}

self.addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  if (request.name === "interrupt") void respond(request);
  else whenFree(() => respond(request));
});
self.addEventListener("messageerror", () => crash("A request could not be received."));
