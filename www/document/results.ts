// What each cell gave when it last ran. It lives in IndexedDB under the cell's id, apart from the document,
// so that Undo leaves it alone and a large figure never keeps the text from being saved.
import { del, getMany, set } from "idb-keyval";
import * as v from "valibot";
import { notify, withdraw } from "../ui/notices";
import { embedded } from "../ui/view";
import { database } from "./attachments";
import type { Cell } from "./format";
import { type Result, type Results, result } from "./outputs";

const held: Results = new Map();
const unwritten = new Set<string>();
let hasFailed = false;

const notSaving = (cause: "full" | "blocked"): string =>
  `The cells' outputs are not being saved, because this browser's storage is ${cause}. They stay until this page closes, and Export keeps them.`;

/** Also tries again what has failed. */
export async function keepResults(results: Iterable<[string, Result]>): Promise<void> {
  for (const [id, kept] of results) {
    held.set(id, kept);
    unwritten.add(id);
  }
  if (embedded) return;
  const outcomes = await Promise.allSettled([...unwritten].map(write));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure && !hasFailed)
    notify(notSaving(failure.reason?.name === "QuotaExceededError" ? "full" : "blocked"), "problem");
  if (!failure) for (const cause of ["full", "blocked"] as const) withdraw(notSaving(cause));
  hasFailed = !!failure;
  if (hasFailed) addEventListener("beforeunload", askToStay);
}

async function write(id: string): Promise<void> {
  const kept = held.get(id);
  await (kept?.outputs.length || kept?.count ? set(id, kept, database) : del(id, database));
  if (held.get(id) === kept) unwritten.delete(id);
}

function askToStay(event: Event): void {
  if (hasFailed) event.preventDefault();
}

export async function loadResults(cells: Pick<Cell, "id">[]): Promise<Results> {
  const ids = cells.map(({ id }) => id);
  let stored: unknown[] = [];
  try {
    stored = await getMany(ids, database);
  } catch {
    // Storage is blocked.
  }
  const found: Results = new Map();
  for (const [at, id] of ids.entries()) {
    const checked = v.safeParse(result, held.get(id) ?? stored[at]);
    if (checked.success) found.set(id, checked.output);
  }
  return found;
}

/** Frees the memory of what is safely in storage. */
export function releaseResults(): void {
  for (const id of held.keys()) if (!unwritten.has(id)) held.delete(id);
}
