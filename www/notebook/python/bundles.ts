// The page's side of bundles. Python can fetch nothing and cannot wait, so a cell is read before it runs.
import { signal } from "@preact/signals";
import { withNeeds } from "../../../python/host/bundles";
import { messageOf } from "../../common/problems";
import { keepPythonOffline } from "../../ui/offline";
import { bundlesCalledFor } from "./calledFor";
import { CATALOG } from "./catalog";
import type { Connection } from "./connection";
import { bytesOf } from "./download";
import type { CellResult } from "./protocol";

const FOLDER = "../../../build/python/bundles";
const URLS = import.meta.glob<string>("../../../build/python/bundles/*", {
  query: "?url",
  import: "default",
  eager: true,
});

/** What is being downloaded for the running cell. */
export const loading = signal<{ title: string; fraction: number }>();

const posted = new WeakMap<Connection, Set<string>>();

/** Downloads and posts the bundles that this Python lacks, and says whether there were any. */
async function post(python: Connection, wanted: string[]): Promise<boolean> {
  const has = posted.get(python) ?? new Set();
  posted.set(python, has);
  const names = withNeeds(wanted, CATALOG).filter((name) => !has.has(name));
  const title = titleOf(wanted.filter((name) => !has.has(name)));
  const total = names.flatMap((name) => Object.values(CATALOG[name].sizes)).reduce((a, b) => a + b, 0);
  let received = 0;
  const count = (bytes: number): void => {
    received += bytes;
    loading.value = { title, fraction: received / total };
  };
  const postOne = async (name: string): Promise<void> => {
    const urlOf = (part: string): string => URLS[`${FOLDER}/bundle-${name}-${part}`];
    const parts = Object.keys(CATALOG[name].sizes);
    const contents = await Promise.all(parts.map(async (part) => [part, await bytesOf(urlOf(part), count)]));
    await python.ask("receive", name, Object.fromEntries(contents));
    has.add(name);
    void keepPythonOffline(parts.map(urlOf));
  };
  if (names.length > 0) count(0);
  const outcomes = await Promise.allSettled(names.map(postOne));
  loading.value = undefined;
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return names.length > 0;
}

const titleOf = (names: string[]): string =>
  new Intl.ListFormat("en").format(names.map((name) => CATALOG[name].title));

/** Runs a cell with the bundles that it names, and again if it turns out to need another. */
export async function runWithBundles(
  python: Connection,
  source: string,
  run: () => Promise<CellResult>,
): Promise<CellResult> {
  // The cell may not need what it names. If it does, the second try below reports the failure.
  await post(python, bundlesCalledFor(source, CATALOG)).catch(() => {});
  const late: string[] = [];
  for (;;) {
    const result = await run();
    const missed = (result.missed ?? []).filter((name) => Object.hasOwn(CATALOG, name));
    try {
      if (!(await post(python, missed))) return late.length > 0 ? withNote(result, late) : result;
    } catch (error) {
      const failure = { class: "ImportError", message: `${titleOf(missed)} could not be loaded.` };
      const rest = { frames: result.error?.frames ?? [], culprit: null, wantsTensorFlow1: false };
      return { ...result, error: { failure: { ...failure, hint: messageOf(error) }, ...rest } };
    }
    late.push(...missed);
  }
}

function withNote(result: CellResult, late: string[]): CellResult {
  const note = `This cell stopped to download ${titleOf(late)}, and then ran again from its first line.`;
  return { ...result, notes: [note, ...result.notes] };
}
