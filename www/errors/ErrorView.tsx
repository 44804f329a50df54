import type { JSX } from "preact";
import { Prose } from "../ui/Prose";
import { explain } from "./explain";
import { FaultPicture } from "./FaultPicture";
import type { Circumstances, Failure } from "./failure";
import { slidingRank } from "./sliding";

export interface Fix {
  /** `Backticks` mark code. */
  label: string;
  apply: () => void;
}

interface Props extends Circumstances {
  failure: Failure;
  fixes?: Fix[];
}

/** TensorFlow's message, a picture of the fault, why it is one, and the ways out. */
export function ErrorView({ failure, fixes = [], ...circumstances }: Props): JSX.Element {
  const why = explain(failure, circumstances) ?? failure.hint;
  // The sentence on a window's axes says all that the core's hint does.
  const isSaid = !!slidingRank(circumstances.action, failure.fault);
  const hint = fixes.length === 0 && !isSaid && why !== failure.hint && failure.hint;
  return (
    <div class="error">
      <p class="error-message">
        <strong>{failure.class}</strong> {failure.message}
      </p>
      <FaultPicture failure={failure} {...circumstances} />
      {why && (
        <p class="error-why">
          <Prose text={hint ? `${why} ${hint}` : why} />
        </p>
      )}
      {fixes.length > 0 && (
        <div class="actions">
          {fixes.map(({ label, apply }, index) => (
            <button key={label} type="button" class={index === 0 ? "primary" : undefined} onClick={apply}>
              <span>
                <Prose text={label} />
              </span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
