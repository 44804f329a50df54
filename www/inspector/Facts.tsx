import type { JSX } from "preact";
import type { Subject } from "../tensors/source";

export function Facts({ facts }: { facts: NonNullable<Subject["facts"]> }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
