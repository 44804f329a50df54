// Imports point one way, as docs/architecture.md says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../tools/lib/files.js";
import { root } from "../../tools/lib/paths.js";

/** What each folder may import from. The first that holds a file decides. */
const FOLDERS = {
  "js/wire/": ["js/wire/", "build/wasm/", "build/codecs", "build/regex"],
  "js/": ["js/"],
  "python/": ["python/", "js/wire/"],
  "www/": ["www/", "python/host/", "js/wire/", "build/"],
};

const fromRoot = (path) => relative(root, path).replaceAll(sep, "/");

function sourcesIn(folder, extension) {
  const files = filesIn(folder).filter((file) => extension.test(file));
  assert.ok(files.length > 0, `${folder} holds no sources`);
  return files.map((file) => [file, readFileSync(file, "utf8")]);
}

test("the page imports Python's host, and both import the wire, but none the other way", () => {
  const strays = [];
  for (const [file, text] of ["js", "python", "www"].flatMap((folder) => sourcesIn(folder, /\.tsx?$/))) {
    const [, allowed] = Object.entries(FOLDERS).find(([folder]) => fromRoot(file).startsWith(folder));
    for (const [, path] of text.matchAll(/(?:from |import ?\(?)"(\.[^"]*)"/g)) {
      const target = fromRoot(join(dirname(file), path));
      if (!allowed.some((folder) => target.startsWith(folder))) strays.push(`${fromRoot(file)}: ${target}`);
    }
  }
  assert.deepEqual(strays, []);
});
