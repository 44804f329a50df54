// The relaxed module, which docs/boundary.md describes.
import base64 from "../../build/wasm/relaxed.js";

/** Nothing where the engine lacks relaxed SIMD, or may not compile code. The core then runs its own loops. */
export function compileRelaxed(): Promise<WebAssembly.Module | undefined> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  // Before the engine has warmed up, a callback for each byte would take milliseconds.
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return WebAssembly.compile(bytes).catch(() => undefined);
}
