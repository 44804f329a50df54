// Reads a .zip that holds a notebook and its files.
import { unzipSync } from "fflate";
import { InputError } from "../common/problems";
import type { Bundle } from "../document/bundle";
import { asAttachment, type Bytes, checkRoom } from "../document/folder";
import { newDocument, newId } from "../document/format";
import { isClutter, isFolder, pathOf } from "../document/paths";
import { readFile } from "./read";

function unzip(archive: Uint8Array, wants: (name: string, size: number) => boolean): [string, Uint8Array][] {
  try {
    return Object.entries(
      unzipSync(archive, { filter: ({ name, originalSize }) => wants(name, originalSize) }),
    );
  } catch {
    throw new InputError("It is damaged, or packed in a way that the page cannot read.");
  }
}

/** Beside the other files: the one that has the archive's name, or the only notebook, or the only script. */
function programAmong(paths: string[], archiveName: string): string | undefined {
  const top = paths.filter((path) => /^[^/]+\.(ipynb|py)$/i.test(path));
  // A browser numbers a download whose name is taken.
  const stem = archiveName.replace(/( ?\(\d+\))?\.zip$/i, "");
  const notebooks = top.filter((path) => /\.ipynb$/i.test(path));
  const candidates = notebooks.length > 0 ? notebooks : top;
  return (
    top.find((path) => path.replace(/\.\w+$/, "") === stem) ??
    (candidates.length === 1 ? candidates[0] : undefined)
  );
}

function readProgram(name: string, bytes: Bytes): Bundle {
  const content = readFile(name, bytes);
  if ("values" in content) throw new InputError(`${name} holds no program.`);
  if ("bundle" in content) return content.bundle;
  const doc = newDocument({ title: name.replace(/\.\w+$/, ""), cells: content.cells });
  return { doc, attachments: new Map() };
}

export async function readArchive(file: File): Promise<Bundle> {
  checkRoom([file.size]);
  const archive = new Uint8Array(await file.arrayBuffer());
  const sizes = new Map<string, number>();
  unzip(archive, (name, size) => {
    if (!isFolder(name.replaceAll("\\", "/")) && !isClutter(pathOf(name))) sizes.set(name, size);
    return false;
  });
  // People often pack the folder that holds the files.
  const paths = [...sizes.keys()].map(pathOf);
  const outer = paths[0]?.match(/^[^/]+\//)?.[0] ?? "";
  const start = paths.every((path) => path.startsWith(outer)) ? outer.length : 0;
  const innerPath = (name: string): string => pathOf(name).slice(start);

  const program = programAmong([...sizes.keys()].map(innerPath), file.name);
  if (!program) {
    throw new InputError(
      "It holds no notebook or script, or several. To let Python read the archive, open it while the Notebook shows.",
    );
  }
  checkRoom([...sizes.values()]);
  const files = new Map(
    unzip(archive, (name) => sizes.has(name)).map(([name, bytes]) => [innerPath(name), bytes as Bytes]),
  );
  const bundle = readProgram(program, files.get(program) as Bytes);
  files.delete(program);
  for (const [name, bytes] of files) {
    const key = newId();
    bundle.attachments.set(key, asAttachment(bytes));
    bundle.doc.folder.push({ key, name });
  }
  return bundle;
}
