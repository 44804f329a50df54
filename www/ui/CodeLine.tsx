import type { JSX } from "preact";
import { shortened } from "../common/words";
import { useCopy } from "./copy";
import { IconButton } from "./Icon";

const LONGEST_CODE_SHOWN = 400;

export function CodeLine({ code }: { code: string }): JSX.Element {
  const [copied, copy] = useCopy();
  return (
    <div class="code-line">
      <code>{shortened(code, LONGEST_CODE_SHOWN)}</code>
      <IconButton
        icon={copied ? "check" : "copy"}
        label={copied ? "Copied" : "Copy this line"}
        onClick={() => copy(code)}
      />
    </div>
  );
}
