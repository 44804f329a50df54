// What an opened notebook uses that Tensorpad lacks, told before anything runs.
import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { doc, opening } from "../document/store";
import { Prose } from "../ui/Prose";
import { cells } from "./cells";
import { modulesInFolder } from "./folder/modules";
import type { Lacking } from "./python/protocol";
import { startedPython } from "./session";

const MOST_NAMED = 12;
/** The wheels that each needs, beyond what the notebook has. */
const WHEELS = new Map([
  ["pandas", ["pandas", "pytz"]],
  ["scipy", ["scipy"]],
  ["sklearn", ["scikit_learn", "scipy", "joblib", "threadpoolctl"]],
]);

const lacking = signal<Lacking>();
const folder = computed(() => doc.value.folder);
const isEmpty = ({ modules, names }: Lacking): boolean => modules.length + names.length === 0;

/** Asks when a document opens, and again after each run and each new file for as long as the list shows. */
function followDocuments(): () => void {
  let answered: number | undefined;
  let shown: number | undefined;
  return effect(() => {
    const [python, now] = [startedPython(), opening.value];
    folder.value;
    if (shown !== now) lacking.value = undefined;
    shown = now;
    if (!python || (answered === now && !lacking.peek())) return;
    const sources = cells.peek().flatMap(({ kind, source }) => (kind === "code" ? [source] : []));
    const show = ([{ modules, names }, given]: [Lacking, Set<string>]): void => {
      const found = { modules: modules.filter((module) => !given.has(module)), names };
      if (opening.peek() !== now || (answered === now && !lacking.peek())) return;
      answered = now;
      lacking.value = isEmpty(found) ? undefined : found;
    };
    // A Python that restarts meanwhile is asked again.
    Promise.all([python.ask("lacking", JSON.stringify(sources), doc.peek().tf1), modulesInFolder()]).then(
      show,
      () => {},
    );
  });
}

function listed(names: string[]): string {
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en").format([
    ...names.slice(0, MOST_NAMED).map((name) => `\`${name}\``),
    ...rest,
  ]);
}

function sentences({ modules, names }: Lacking): string[] {
  const all = `This notebook uses what Tensorpad lacks: ${listed([...modules, ...names])}.`;
  const rest = "Cells that need none of it run here, and Export saves it for Jupyter or Colab.";
  return [`${all} ${rest}`, ...howToAdd(modules)];
}

/** A sentence, if the wheels of any of these are known. */
export function howToAdd(modules: string[]): string[] {
  const known = modules.filter((module) => WHEELS.has(module));
  if (known.length === 0) return [];
  const wheels = [...new Set(known.flatMap((module) => WHEELS.get(module) ?? []))];
  const source = "from Pyodide 314's release at github.com/pyodide/pyodide/releases";
  return [`To add ${listed(known)}, take the \`.whl\` of ${listed(wheels)} ${source}, and drop each here.`];
}

export function Lacks(): JSX.Element | null {
  useEffect(followDocuments, []);
  if (!lacking.value) return null;
  const dismiss = (): void => {
    lacking.value = undefined;
  };
  return (
    <div class="banner lacks">
      {sentences(lacking.value).map((text) => (
        <p key={text}>
          <Prose text={text} />
        </p>
      ))}
      <button type="button" onClick={dismiss}>
        Hide this
      </button>
    </div>
  );
}
