import { unzipSync, Zip, ZipPassThrough } from "fflate";
import type { Bytes, NamedBytes } from "../document/folder";

/** The archive's parts. Nothing is compressed, so that even the largest is written in a moment. */
export function writeZip(files: NamedBytes[]): Bytes[] {
  const parts: Bytes[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part as Bytes);
  });
  for (const { name, bytes } of files) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return parts;
}

/** Unpacks nothing. */
export function pathsInZip(archive: Bytes): string[] {
  const paths: string[] = [];
  unzipSync(archive, {
    filter({ name }) {
      paths.push(name);
      return false;
    },
  });
  return paths;
}
