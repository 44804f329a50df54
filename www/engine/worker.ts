import { TensorpadError } from "../../js/wire/index";
import { messageOf, unwrapped } from "../common/problems";
import { createEngine } from "./calls";
import type { Reply, Request } from "./results";

const reply = (message: Reply): void => postMessage(message);
const engine = createEngine(
  (running) => reply({ running }),
  (early) => reply({ early }),
);

addEventListener("message", async ({ data: { id, name, args } }: MessageEvent<Request>) => {
  try {
    reply({ id, answer: await (engine[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    // A run that breaks off midway, like a trap, leaves the core in no state to go on.
    if (name === "run" || name === "attempt" || !(error instanceof TensorpadError))
      reply({ fatal: messageOf(unwrapped(error)), during: name });
    else reply({ id, refusal: error.message });
  }
});
addEventListener("messageerror", () => reply({ fatal: "It could not receive the document's data." }));
