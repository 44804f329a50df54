import type { JSX } from "preact";
import { counted } from "../common/words";
import { fromOutside } from "../document/store";
import { cells, focusRequest, lastRemoved, restoreRemoved, runAll } from "./cells";
import { Lacks } from "./Lacks";
import { halt, interruption, restart, start, status } from "./session";
import { isLate, LATE, UNHEARD } from "./stopping";

function Banner({
  text,
  action,
  onClick,
}: {
  text: string;
  action: string;
  onClick: () => void;
}): JSX.Element {
  return (
    <div class="banner">
      <p>{text}</p>
      <button type="button" onClick={onClick}>
        {action}
      </button>
    </div>
  );
}

function Loading(): JSX.Element | null {
  const now = status.value;
  if (now.phase === "failed") {
    return (
      <Banner
        text={`Python could not be loaded. ${now.cause} The Workbench works without it.`}
        action="Try again"
        onClick={start}
      />
    );
  }
  if (now.phase !== "downloading" && now.phase !== "starting") return null;
  const label = now.phase === "downloading" ? "Downloading Python and NumPy" : "Starting Python";
  return (
    <div class="banner">
      <p>{label}. You can type meanwhile.</p>
      <progress
        key={now.phase}
        aria-label={label}
        {...(now.phase === "downloading" && { value: now.fraction })}
      />
    </div>
  );
}

function Halt(): JSX.Element | null {
  const now = halt.value;
  const index = cells.value.findIndex(({ id }) => id === now?.id);
  if (!now || index < 0) return null;
  const show = (): void => {
    halt.value = undefined;
    focusRequest.value = { id: now.id, on: "cell" };
  };
  const text = `Cell ${index + 1} failed, so ${counted(now.dropped, "more cell")} did not run.`;
  return <Banner text={text} action="Show the error" onClick={show} />;
}

/** What has befallen a run. It stays in sight with the toolbar, however far down the user works. */
export function Alerts(): JSX.Element {
  return (
    <div class="notebook-banners" role="status">
      {interruption.value && <Banner text={interruption.value} action="Run all" onClick={runAll} />}
      {isLate.value && <Banner text={LATE} action="Restart now" onClick={() => restart(UNHEARD)} />}
      <Halt />
    </div>
  );
}

export function Banners(): JSX.Element {
  return (
    <div class="notebook-banners" role="status">
      <Loading />
      <Lacks />
      {fromOutside.value && (
        <p class="muted">
          This code came from a link or a file. It runs only when you run it, and cannot reach the network or
          your saved work.
        </p>
      )}
      {lastRemoved.value && <Banner text="The cell was removed." action="Undo" onClick={restoreRemoved} />}
    </div>
  );
}
