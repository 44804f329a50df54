import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { saveState } from "../document/store";
import icon from "../icon.svg";
import { absorbDoubleClicks } from "../ui/doubleClicks";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { NoticeList } from "../ui/NoticeList";
import { attempt } from "../ui/notices";
import { Tabs } from "../ui/Tabs";
import { embedded, prefersDark, TABS, tab, theme } from "../ui/view";
import { DropZone } from "./DropZone";
import { FullPageLink } from "./FullPageLink";
import { startUndoing, UndoButtons } from "./undoing";
import { WorkbenchTab } from "./WorkbenchTab";

const Notebook = lazy(async () => (await import("../notebook/Notebook")).Notebook);
const Lessons = lazy(async () => (await import("../lessons/Lessons")).Lessons);

const SAVE_STATES = { untouched: "", saving: "Saving…", saved: "Saved in this browser", failed: "Not saved" };

type Dialogs = typeof import("./dialogs/index");
type OpenDialog = { Component: Dialogs[keyof Dialogs] };

function Actions(): JSX.Element {
  const [dialog, setDialog] = useState<OpenDialog>();
  const open = (name: keyof Dialogs) => (): Promise<void> =>
    attempt("This part could not be downloaded.", async () =>
      setDialog({ Component: (await import("./dialogs/index"))[name] }),
    );
  const dark = theme.value === "dark" || (theme.value === "system" && prefersDark.value);
  return (
    <>
      <span class={`save-state muted ${saveState.value}`}>{SAVE_STATES[saveState.value]}</span>
      <button type="button" class="quiet" onClick={open("OpenDialog")}>
        <Icon name="open" /> <span class="wordy">Open</span>
      </button>
      <button type="button" class="quiet" onClick={open("ExportDialog")}>
        <Icon name="save" /> <span class="wordy">Export</span>
      </button>
      <IconButton
        icon="theme"
        label={dark ? "Light theme" : "Dark theme"}
        onClick={() => {
          theme.value = dark !== prefersDark.value ? "system" : dark ? "light" : "dark";
        }}
      />
      <button type="button" class="share" onClick={open("ShareDialog")}>
        <Icon name="link" /> <span class="wordy">Share</span>
      </button>
      {dialog && <dialog.Component onClose={() => setDialog(undefined)} />}
    </>
  );
}

export function App(): JSX.Element {
  useLayoutEffect(() => {
    startUndoing();
    absorbDoubleClicks();
  }, []);
  const shown = tab.value;
  // Once opened, the notebook stays alive behind the other tabs, and keeps its Python.
  const notebookOpened = useRef(false);
  notebookOpened.current ||= shown === "Notebook";
  const panel = embedded ? {} : ({ role: "tabpanel", "aria-label": shown } as const);
  return (
    <div class={embedded ? "page embedded" : "page"}>
      <header class="top">
        <h1 class="brand">
          <img src={icon} alt="" /> <span>Tensorpad</span>
        </h1>
        {!embedded && (
          <Tabs
            label="Sections"
            choices={TABS}
            value={shown}
            onChange={(next) => {
              tab.value = next;
            }}
          />
        )}
        <UndoButtons />
        <div class="top-actions">{embedded ? <FullPageLink /> : <Actions />}</div>
      </header>
      <main>
        <div {...panel}>
          {shown === "Workbench" && <WorkbenchTab />}
          {shown === "Lessons" && <Lessons />}
          <div hidden={shown !== "Notebook"}>{notebookOpened.current && <Notebook />}</div>
        </div>
      </main>
      <NoticeList />
      {!embedded && <DropZone />}
    </div>
  );
}
