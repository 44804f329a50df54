// The page's side of shell/service-worker.js.
import { embedded } from "./view";

let registration: Promise<ServiceWorkerRegistration | undefined> | undefined;

/** Private windows, sandboxed frames and plain HTTP refuse, and the page then simply needs its server. */
async function register(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    return await navigator.serviceWorker.register("./service-worker.js");
  } catch {
    return undefined;
  }
}

/** Keeps the page for later visits. An embedded view downloads only what it shows. */
export function workOffline(): void {
  if (!embedded) registration ??= register();
}

/** Python's download may have passed no service worker yet, or that of an older release. */
export async function keepPythonOffline(bundleUrls: string[] = []): Promise<void> {
  workOffline();
  const workers = await registration;
  (workers?.installing ?? workers?.waiting ?? workers?.active)?.postMessage({ bundleUrls });
}
