import address from "../../build/wasm/tensorpad_bg.wasm?url";
import { downloadFailure } from "../common/problems";

let download: Promise<ArrayBuffer> | undefined;

/** The core's wasm file. It is kept, so that a restart needs no connection. */
export function downloadCore(): Promise<ArrayBuffer> {
  download ??= fetch(address)
    .then((response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.arrayBuffer();
    })
    .catch((error) => {
      download = undefined;
      throw downloadFailure("The core", error);
    });
  return download;
}
