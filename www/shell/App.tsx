import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { saveState } from "../document/store";
import icon from "../icon.svg";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { attempt, dismiss, notices } from "../ui/notices";
import { Tabs } from "../ui/Tabs";
import { embedded, prefersDark, TABS, tab, theme } from "../ui/view";
import { DropZone } from "./DropZone";
import { WorkbenchTab } from "./WorkbenchTab";

const Notebook = lazy(async () => (await import("../notebook/Notebook")).Notebook);
const Lessons = lazy(async () => (await import("../lessons/Lessons")).Lessons);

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
      <span class={`save-state muted ${saveState.value}`}>
        {{ untouched: "", saved: "Saved in this browser", failed: "Not saved" }[saveState.value]}
      </span>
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
      <button type="button" onClick={open("ShareDialog")}>
        <Icon name="link" /> Share
      </button>
      {dialog && <dialog.Component onClose={() => setDialog(undefined)} />}
    </>
  );
}

function Notices(): JSX.Element {
  return (
    <aside class="notices" aria-label="Messages" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class={`notice card ${notice.tone}`}>
          <p>
            {notice.text}{" "}
            {notice.action && (
              <button type="button" class="link" onClick={notice.action.apply}>
                {notice.action.label}
              </button>
            )}
          </p>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </aside>
  );
}

export function App(): JSX.Element {
  const shown = tab.value;
  // Once opened, the notebook stays alive behind the other tabs, and keeps its Python.
  const notebookOpened = useRef(false);
  notebookOpened.current ||= shown === "Notebook";
  const panel = embedded ? {} : ({ role: "tabpanel", "aria-label": shown } as const);
  return (
    <div class={embedded ? "embedded" : undefined}>
      <header class="top">
        <h1 class="brand">
          <img src={icon} alt="" /> Tensorpad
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
        <span class="spacer" />
        {embedded ? (
          <a href={location.pathname + location.hash} target="_blank" rel="noopener">
            Open the full page
          </a>
        ) : (
          <Actions />
        )}
      </header>
      <main>
        <div {...panel}>
          {shown === "Workbench" && <WorkbenchTab />}
          {shown === "Lessons" && <Lessons />}
          <div hidden={shown !== "Notebook"}>{notebookOpened.current && <Notebook />}</div>
        </div>
      </main>
      <Notices />
      {!embedded && <DropZone />}
    </div>
  );
}
