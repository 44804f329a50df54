// Opens what the address asks for: a shared document, a lesson, or else the work saved last.
import { newDocument } from "../document/format";
import { doc, lastSaved, openNew, openSaved } from "../document/store";
import { WELCOME } from "../lessons/welcome";
import { attempt } from "../ui/notices";
import { embedded, TABS, type Tab, tab } from "../ui/view";

export function shareAddress(encoded: string, shown: Tab, embed: boolean): string {
  const fragment = `#doc=${encoded}${shown === "Notebook" ? "&tab=Notebook" : ""}`;
  return new URL(`${location.pathname}${embed ? "?embed" : ""}${fragment}`, location.href).href;
}

/** False when the fragment names nothing, or something that cannot be opened. */
async function openFragment(): Promise<boolean> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [encoded, lesson] = [fragment.get("doc"), fragment.get("lesson")];
  const address = location.href;
  const before = doc.peek();
  await attempt("This link could not be opened, and your saved work is untouched.", async () => {
    if (encoded !== null) openNew(await (await import("../document/link")).decodeLink(encoded), true);
    else if (lesson !== null) openNew((await import("../lessons/index")).lessonBundle(lesson));
    else return;
    tab.value = TABS.find((name) => name === fragment.get("tab")) ?? "Workbench";
    // Saving the previous document on the way out has cleared the fragment.
    history.replaceState(null, "", address);
    scrollTo(0, 0);
  });
  return doc.peek() !== before;
}

export async function followAddress(): Promise<void> {
  addEventListener("hashchange", openFragment);
  if (await openFragment()) return;
  const saved = embedded ? undefined : lastSaved();
  if (saved) openSaved(saved);
  else openNew({ doc: newDocument(WELCOME), attachments: new Map() });
}
