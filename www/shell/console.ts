// Keeps the package at `window.tf`, for the browser's console. It has a core of its own.
import address from "tensorpad?url";
import { downloadCore } from "../common/wasm";
import { attempt, notify } from "../ui/notices";

type Package = typeof import("tensorpad");

let copies = 0;

function hasCrashed(tf: Package): boolean {
  try {
    tf.executingEagerly();
    return false;
  } catch (error) {
    return !(error instanceof tf.TensorpadError);
  }
}

async function load(): Promise<void> {
  // A module runs once for each address, and its core cannot start twice.
  const tf: Package = await import(/* @vite-ignore */ `${address}#${++copies}`);
  await tf.ready({ wasm: await downloadCore() });
  let isCurrent = true;
  // An error in the console reaches no listener, so a crash is found when `tf` is next used.
  const get = (): Package => {
    if (isCurrent && hasCrashed(tf)) {
      isCurrent = false;
      notify(
        "The console's tf crashed and was restarted, so its tensors are gone. Your document is intact.",
        "problem",
      );
      void attempt("The console's tf could not be restarted.", load);
    }
    return tf;
  };
  Object.defineProperty(window, "tf", { get, configurable: true, enumerable: true });
}

/** Few visitors use it, so only the console hears of a failure. */
export const exposePackage = (): Promise<void> => load().catch(console.error);
