// Keeps the memory of a Python that has just started, so that later starts skip that work. It is taken before
// NumPy, our modules or any document have reached the worker's Python, and only a start's answer can carry one.
import { createStore, del, get, set } from "idb-keyval";
import { RELEASE } from "./download";

interface Kept {
  edition: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const database = createStore("tensorpad-python", "snapshots");
/** Several copies of the site may share an origin. */
const SITE = new URL(".", location.href).pathname;
/** Python reads the time zone once, as it starts. */
const edition = (): string => `${RELEASE} ${new Intl.DateTimeFormat().resolvedOptions().timeZone}`;

/** Storage may be barred or full. Python then starts the slower way, so there is nothing to report. */
async function quietly<Result>(action: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch {
    return undefined;
  }
}

export async function keptSnapshot(): Promise<Kept["bytes"] | undefined> {
  const kept = await quietly(() => get<Kept>(SITE, database));
  return kept?.edition === edition() ? kept.bytes : undefined;
}

export const keepSnapshot = (bytes: Kept["bytes"]) =>
  quietly(() => set(SITE, { edition: edition(), bytes }, database));

export const dropSnapshot = () => quietly(() => del(SITE, database));
