import type { JSX } from "preact";
import { IconButton } from "./Icon";
import { dismiss, type Notice, notices } from "./notices";

/** Earlier ones show again as these go. */
const MOST_PLAIN_SHOWN = 3;

function NoticeCard({ notice }: { notice: Notice }): JSX.Element {
  return (
    <div class={`notice card ${notice.tone}`}>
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
  );
}

/** Problems stand first, the newest on top, so that nothing else can push one out of sight. */
export function NoticeList(): JSX.Element {
  const problems = notices.value.filter(({ tone }) => tone === "problem").reverse();
  const plain = notices.value.filter(({ tone }) => tone === "plain").slice(-MOST_PLAIN_SHOWN);
  return (
    <aside class="notices" aria-label="Messages" aria-live="polite">
      {problems.length > 2 && (
        <p class="problem-count">
          <strong>{problems.length} problems</strong>
          <button type="button" class="quiet" onClick={() => problems.forEach(dismiss)}>
            Dismiss all
          </button>
        </p>
      )}
      {[...problems, ...plain].map((notice) => (
        <NoticeCard key={notice} notice={notice} />
      ))}
    </aside>
  );
}
