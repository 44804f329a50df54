import type { JSX } from "preact";
import { counted } from "../common/words";
import type { Cell } from "../document/format";
import { Icon } from "../ui/Icon";
import { cells, change, focusRequest } from "./cells";
import { CHECK, hasTag, isCheck, RAISES, verdictOf, withTag } from "./tags";

const TAGS = {
  [CHECK]: "This is a check. It fails if it raises an error or ends with False",
  [RAISES]: "Its error is meant, so Run all goes on",
};

export function TagChoices({ cell }: { cell: Cell }): JSX.Element {
  return (
    <div class="cell-tags">
      {Object.entries(TAGS).map(([tag, label]) => (
        <label key={tag}>
          <input
            type="checkbox"
            checked={hasTag(cell, tag)}
            onChange={(event) => change(cell.id, withTag(cell, tag, event.currentTarget.checked))}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

export function Verdict({ cell }: { cell: Cell }): JSX.Element {
  const verdict = verdictOf(cell, cells.value);
  return (
    <p class="cell-verdict" data-verdict={verdict}>
      <Icon name={({ passed: "check", failed: "close", "not run": "note" } as const)[verdict]} />
      Check {verdict}
    </p>
  );
}

/** Leads to the first check that is still to be passed. */
export function CheckCount(): JSX.Element | null {
  const checks = cells.value.filter(isCheck);
  if (checks.length === 0) return null;
  const verdicts = checks.map((cell) => verdictOf(cell, cells.value));
  const [passed, failed] = ["passed", "failed"].map(
    (wanted) => verdicts.filter((it) => it === wanted).length,
  );
  const next = checks.find((_, at) => verdicts[at] !== "passed") ?? checks[0];
  return (
    <button
      type="button"
      class="check-count"
      data-verdict={passed === checks.length ? "passed" : failed ? "failed" : "not run"}
      aria-live="polite"
      title="Go to the first check that has not passed"
      onClick={() => {
        focusRequest.value = { id: next.id, on: "cell" };
      }}
    >
      {`${passed} of ${counted(checks.length, "check")} passed${failed ? `, ${failed} failed` : ""}`}
    </button>
  );
}
