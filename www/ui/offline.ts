import { embedded } from "./view";

/** Lets the service worker keep the page for later visits. An embedded view downloads only what it shows. */
export function workOffline(): void {
  if (embedded) return;
  // Private windows and plain HTTP refuse service workers, and the page then simply needs its server.
  navigator.serviceWorker?.register("./service-worker.js").catch(() => {});
}
