import { signal } from "@preact/signals";
import { messageOf } from "../common/problems";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. */
  tone: "plain" | "problem";
}

const PLAIN_NOTICE_MS = 8000;

export const notices = signal<Notice[]>([]);

export function notify(text: string, tone: Notice["tone"] = "plain"): void {
  if (notices.peek().some((notice) => notice.text === text)) return;
  const notice = { text, tone };
  notices.value = [...notices.peek().slice(-2), notice];
  if (tone === "plain") setTimeout(() => dismiss(notice), PLAIN_NOTICE_MS);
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
