// Python as .py files, read into cells and written from them.
import { InputError } from "../common/problems";
import { grouped } from "../common/words";
import { type Cell, MAX_CELLS } from "../document/format";
import type { Passage } from "../engine/results";

export type PlainCell = Pick<Cell, "kind" | "source">;

/** Editors and Jupytext begin a cell of a script with this line. `# %%time` is a comment like any other. */
const CELL_MARK = /^# ?%%(\s|$)/;
const TEXT_MARK = /\[(markdown|md|raw)\]/;
/** An escape, or what begins or ends a string or a comment. */
const TOKEN = /\\.|"{3}|'{3}|["'#\n]/gs;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

function cellOf(part: string): PlainCell {
  const [first, ...rest] = part.split("\n");
  const isMarked = CELL_MARK.test(first);
  const isText = isMarked && TEXT_MARK.test(first);
  const title = isMarked && first.replace(CELL_MARK, "").replace(TEXT_MARK, "").trim();
  const lines = isMarked ? [...(title ? [`# ${title}`] : []), ...rest] : [first, ...rest];
  const source = lines.map((line) => (isText ? line.replace(/^# ?/, "") : line)).join("\n");
  return { kind: isText ? "markdown" : "code", source: source.replace(/^\n+/, "").trimEnd() };
}

/** Where the cells start. A mark inside a string starts none. */
function startsOf(script: string): number[] {
  const starts = [0];
  let opener = "";
  for (const { 0: token, index } of script.matchAll(TOKEN)) {
    if (
      token === "#" &&
      !opener &&
      script[index - 1] === "\n" &&
      CELL_MARK.test(script.slice(index, index + 5))
    )
      starts.push(index);
    if (starts.length > MAX_CELLS + 1) throw new InputError(`It has more than ${grouped(MAX_CELLS)} cells.`);
    if (opener === "#") opener = token.endsWith("\n") ? "" : opener;
    else if (!opener) opener = /^["'#]/.test(token) ? token : "";
    else if (token.startsWith(opener) || (token === "\n" && opener.length === 1)) opener = "";
  }
  return starts;
}

export function readScript(text: string): PlainCell[] {
  const script = text.replace(/\r\n?/g, "\n");
  return startsOf(script)
    .map((start, at, starts) => cellOf(script.slice(start, starts[at + 1])))
    .filter(({ source }) => source);
}

export const cellsOf = (passages: Passage[]): PlainCell[] =>
  passages.flatMap(({ note, code }): PlainCell[] => [
    ...(note ? [{ kind: "markdown", source: note } as const] : []),
    { kind: "code", source: code },
  ]);

/** As the mode itself does, this changes what every later import gives, however it is written. */
const TENSORFLOW_1 = `import sys

import numpy as np
import tensorflow.compat.v1 as tf

# TensorFlow 1 mode: from here on, importing tensorflow gives version 1.
tf.disable_v2_behavior()
tf.__path__ += sys.modules["tensorflow"].__path__  # For tensorflow.keras.
sys.modules["tensorflow"] = tf`;

/** The imports that the notebook makes for its user. */
export const importsFor = (tensorFlow1: boolean): string =>
  tensorFlow1 ? TENSORFLOW_1 : "import numpy as np\nimport tensorflow as tf";

/** Whether `tf` or `np` is named in the code before it is imported there. */
export function reliesOnImports(cells: PlainCell[]): boolean {
  const code = cells
    .flatMap(({ kind, source }) => (kind === "code" ? source.replace(/^\s*#.*/gm, "") : []))
    .join("\n");
  return ["tf", "np"].some((name) => {
    const first = code.match(new RegExp(`^.*\\b${name}\\b.*`, "m"))?.[0];
    return first !== undefined && !new RegExp(`^(import|from) .* as ${name}\\b`).test(first);
  });
}

/** Every line of the text, whatever ends it, stays inside a comment. */
const commented = (text: string, mark: string): string =>
  text
    .replaceAll("\0", "")
    .split(LINE_BREAK)
    .map((line) => `${mark} ${line}`.trimEnd())
    .join("\n");

export function writeScript(cells: PlainCell[]): string {
  const parts = cells.map(({ kind, source }) =>
    kind === "code" ? `# %%\n${source}` : `# %% [markdown]\n${commented(source, "#")}`,
  );
  return `${parts.join("\n\n")}\n`;
}

export function writeProgram(passages: Passage[], mark: "#" | "//"): string {
  return `${passages.map(({ note, code }) => (note ? `${commented(note, mark)}\n${code}` : code)).join("\n\n")}\n`;
}
