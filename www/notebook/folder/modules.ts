// What the notebook's files give cells to import, told from their names, since none is in Python before a cell runs.
import type { Bytes } from "../../document/folder";
import { givenFiles } from "./contents";

async function pathsInWheel(wheel: Bytes): Promise<string[]> {
  const { pathsInZip } = await import("../../files/zip");
  return pathsInZip(wheel);
}

export async function modulesInFolder(): Promise<Set<string>> {
  const paths = await Promise.all(
    (await givenFiles()).map(({ name, bytes }) =>
      // Importing from a damaged wheel says what is wrong with it.
      /^[^/]+\.whl$/i.test(name) ? pathsInWheel(bytes).catch(() => []) : [name],
    ),
  );
  return new Set(paths.flat().flatMap((path) => (/\.(py|so)$/.test(path) ? path.split(/[./]/)[0] : [])));
}
