import { signal } from "@preact/signals";
import { messageOf } from "../common/problems";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. */
  tone: "plain" | "problem";
  action?: { label: string; apply: () => void };
}

const PLAIN_NOTICE_MS = 8000;

export const notices = signal<Notice[]>([]);

function show(notice: Notice): void {
  notices.value = [...notices.peek(), notice];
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

/** Takes back what `notify` said, once it is untrue. */
export function withdraw(text: string): void {
  for (const notice of notices.peek()) if (notice.text === text) dismiss(notice);
}

/** Ends at once the notices that would soon go by themselves. */
export function dismissPassing(): void {
  notices.value = notices.peek().filter(({ tone, action }) => tone === "problem" || action);
}

/** Runs something that the user asked for. If it fails, says so after the given words. */
export async function attempt(failure: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(`${failure} ${messageOf(error)}`, "problem");
  }
}
