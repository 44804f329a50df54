import type { JSX } from "preact";
import { TOO_LONG } from "../common/tooLong";
import { shortened } from "../common/words";
import { useCopy } from "./copy";
import { IconButton } from "./Icon";

const LONGEST_CODE_SHOWN = 400;
/** A file's bytes are copied, but say nothing to a reader. */
const ENCODED = /(tf\.constant\()(?:np\.frombuffer\(.*?\]\)|[^"]*atob\(".*?(?=, \{ dtype))/;

export function CodeLine({ code }: { code: string }): JSX.Element {
  const [copied, copy] = useCopy();
  return (
    <div class="code-line">
      <code>
        {shortened(code.replace(/^import base64; /, "").replace(ENCODED, "$1…"), LONGEST_CODE_SHOWN)}
      </code>
      {!code.endsWith(TOO_LONG) && (
        <IconButton
          icon={copied ? "check" : "copy"}
          label={copied ? "Copied" : "Copy this line"}
          onClick={() => copy(code)}
        />
      )}
    </div>
  );
}
