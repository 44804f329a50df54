import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { DTYPES } from "../../js/wire/dtypes";
import { type Parameter, takesReferences } from "../engine/catalog";
import { difference } from "../ui/difference";
import { Icon } from "../ui/Icon";

const CHOICES: Record<string, string[] | undefined> = {
  bool: ["True", "False"],
  dtype: Object.keys(DTYPES)
    .filter((dtype) => dtype !== "resource" && dtype !== "variant")
    .sort((a, b) => familyOf(a) - familyOf(b) || a.localeCompare(b, "en", { numeric: true })),
};

const LABELS: Record<string, string | undefined> = { self: "of" };
const CHARACTERS = { least: 4, most: 60 };
const MOST_ROWS = 6;

function familyOf(dtype: string): number {
  return [/float/, /^int/, /^uint/, /^[^q]/, /^q/].findIndex((family) => family.test(dtype));
}

interface Props {
  parameter: Pick<Parameter, "name" | "kind" | "default">;
  text: string;
  /** A text that is not typed is chosen from a list. */
  onText: (text: string, isTyped: boolean) => void;
  /** The earlier steps that could stand here. */
  names?: () => string[];
}

export function Field({ parameter, text, onText, names }: Props): JSX.Element {
  const id = useId();
  const label = LABELS[parameter.name] ?? parameter.name;
  const choices = CHOICES[parameter.kind];
  const hint = parameter.default?.replace(/^(tf|dtypes)\./, "") ?? "";
  const area = useRef<HTMLTextAreaElement>(null);
  const typed = useRef(text);
  const onInput = (event: Event): void => {
    typed.current = (event.target as HTMLInputElement).value;
    onText(typed.current, !choices);
  };
  // After an undo the caret stands where the text changed.
  useLayoutEffect(() => {
    if (text !== typed.current && area.current?.matches(":focus")) {
      const { from, insert } = difference(typed.current, text);
      area.current.setSelectionRange(from + insert.length, from + insert.length);
    }
    typed.current = text;
  }, [text]);

  if (choices) {
    return (
      <div class="field">
        <label for={id}>{label}</label>
        <select id={id} value={text} onInput={onInput}>
          {(parameter.default !== null || !text) && (
            <option value="">{!hint || hint === "None" ? "auto" : `(${hint})`}</option>
          )}
          {(!text || choices.includes(text) ? choices : [text, ...choices]).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      </div>
    );
  }

  const picks =
    names && takesReferences(parameter as Parameter) && !/shape|^int|float|feeds/.test(parameter.kind);
  const lines = (text || hint).split("\n", MOST_ROWS).map((line) => line.replaceAll("\t", "      ").length);
  const characters = Math.max(CHARACTERS.least, Math.min(CHARACTERS.most, Math.max(...lines) + 1));
  const rows = lines.reduce((sum, length) => sum + Math.max(1, Math.ceil(length / CHARACTERS.most)), 0);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <span class={picks ? "entry with-picker" : "entry"}>
        <textarea
          ref={area}
          id={id}
          value={text}
          placeholder={hint}
          rows={Math.min(MOST_ROWS, rows)}
          style={{ "--characters": characters }}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={onInput}
          onKeyDown={(event) => {
            // Results follow the typing, so Enter has nothing to confirm. It breaks the line only between rows of values.
            if (event.key === "Enter" && !event.shiftKey && !picks && parameter.kind !== "feeds")
              event.preventDefault();
          }}
        />
        {picks && <Picker label={label} names={names} onPick={onText} />}
      </span>
    </div>
  );
}

/** A shortcut for the pointer. With the keyboard, typing the name is quicker. */
function Picker({
  label,
  names,
  onPick,
}: {
  label: string;
  names: () => string[];
  onPick: Props["onText"];
}): JSX.Element {
  // Listed only on demand: every field naming every earlier step would grow with the square of the document.
  const [listed, setListed] = useState<string[]>([]);
  const list = (): void => setListed(names());
  return (
    <>
      <select
        aria-label={`Choose an earlier step as ${label}`}
        tabIndex={-1}
        value=""
        onPointerEnter={list}
        onFocus={list}
        onInput={(event) => onPick(event.currentTarget.value, false)}
      >
        <option value="" disabled>
          Earlier steps
        </option>
        {listed.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <Icon name="down" />
    </>
  );
}
