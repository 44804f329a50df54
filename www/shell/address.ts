// Keeps the browser's address and history in step with the open document. The address may ask for a shared
// document or a lesson, and each entry of the history remembers the document that was open in it.
import { effect } from "@preact/signals";
import * as v from "valibot";
import type { Bundle } from "../document/bundle";
import { newDocument } from "../document/format";
import { doc, openId, opening, openKept, openLast, openNew, saveState } from "../document/store";
import { WELCOME } from "../lessons/welcome";
import { attempt } from "../ui/notices";
import { embedded, TABS, type Tab, tab } from "../ui/view";
import { offerSavedLessons } from "./resuming";

/** `isBlank` tells apart the two documents that are neither saved nor in the address. */
const historyEntry = v.object({ id: v.string(), tab: v.picklist(TABS), isBlank: v.boolean() });

/** The page as the present entry last saw it. */
let recorded: ReturnType<typeof presentState> | undefined;
/** While an address is being followed, the present entry is not yet that of the open document. */
let journey: symbol | undefined;

export function shareAddress(encoded: string, shown: Tab, embed: boolean): string {
  const fragment = `#doc=${encoded}${shown === "Notebook" ? "&tab=Notebook" : ""}`;
  return new URL(`${location.pathname}${embed ? "?embed" : ""}${fragment}`, location.href).href;
}

function presentState() {
  const isSaved = saveState.value === "saved";
  return { id: openId(), tab: tab.value, opening: opening.value, isSaved };
}

function record(): void {
  const present = presentState();
  if (journey || embedded) return;
  const isAnother = recorded && recorded.opening !== present.opening && recorded.id !== present.id;
  // A link would reopen its own version, so it leaves the address once it is out of date.
  const dropsFragment = isAnother || (present.isSaved && !recorded?.isSaved && location.hash);
  if (dropsFragment || recorded?.id !== present.id || recorded.tab !== present.tab) {
    const entry = { id: present.id, tab: present.tab, isBlank: doc.peek().steps.length === 0 };
    const address = dropsFragment ? location.pathname + location.search : location.href;
    history[isAnother ? "pushState" : "replaceState"](entry, "", address);
  }
  recorded = present;
}

async function bundleIn(fragment: URLSearchParams): Promise<Bundle | undefined> {
  const [encoded, lesson] = [fragment.get("doc"), fragment.get("lesson")];
  if (encoded !== null) return (await import("../document/link")).decodeLink(encoded);
  if (lesson !== null) return (await import("../lessons/index")).lessonBundle(lesson);
}

function openUntouched(isBlank = false): void {
  openNew({ doc: newDocument(isBlank ? {} : WELCOME), attachments: new Map() });
}

async function follow(isFirst: boolean): Promise<void> {
  const own = Symbol();
  journey = own;
  const entry = v.is(historyEntry, history.state) ? history.state : undefined;
  const fragment = new URLSearchParams(location.hash.slice(1));
  let isRefused = false;

  if (!entry || !openKept(entry.id)) {
    let bundle: Bundle | undefined;
    await attempt("This link could not be opened, and your saved work is untouched.", async () => {
      isRefused = true;
      bundle = await bundleIn(fragment);
      isRefused = false;
    });
    if (journey !== own) return;
    if (bundle) {
      openNew(bundle, fragment.has("doc"));
      tab.value = TABS.find((name) => name === fragment.get("tab")) ?? "Workbench";
      if (!entry) scrollTo(0, 0);
    } else if (isFirst ? embedded || !openLast() : entry) openUntouched(entry?.isBlank);
  }
  if (entry) tab.value = entry.tab;
  journey = undefined;
  // A link that was refused stays in the address, for a reload to try again.
  recorded = isRefused ? presentState() : undefined;
  record();
}

export async function followAddress(): Promise<void> {
  addEventListener("popstate", () => follow(false));
  await follow(true);
  effect(record);
  offerSavedLessons();
  effect(() => {
    const { title } = doc.value;
    document.title = title ? `${title} · Tensorpad` : "Tensorpad";
  });
}
