import { signal } from "@preact/signals";
import { messageOf } from "../common/problems";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. */
  tone: "plain" | "problem";
  action?: { label: string; apply: () => void };
}

const MOST_SHOWN = 3;
const PLAIN_NOTICE_MS = 8000;

export const notices = signal<Notice[]>([]);

function show(notice: Notice): void {
  notices.value = [...notices.peek().slice(1 - MOST_SHOWN), notice];
}

export function notify(text: string, tone: Notice["tone"] = "plain"): void {
  if (notices.peek().some((notice) => notice.text === text)) return;
  const notice = { text, tone };
  show(notice);
  if (tone === "plain") setTimeout(() => dismiss(notice), PLAIN_NOTICE_MS);
}

/** A notice with a button. It stays until it is dismissed, or withdrawn by the function given back. */
export function offer(text: string, action: Notice["action"]): () => void {
  const notice: Notice = { text, tone: "plain", action };
  show(notice);
  return () => dismiss(notice);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Runs something that the user asked for. If it fails, says so after the given words. */
export async function attempt(failure: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(`${failure} ${messageOf(error)}`, "problem");
  }
}
