import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../tools/lib/files.js";
import { inRoot } from "../../tools/lib/paths.js";

const PAGES = ["README.md", "docs"].flatMap(filesIn).filter((file) => file.endsWith(".md"));
const textOf = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them. */
const anchorsOf = (file) =>
  [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function brokenLinks(page) {
  const links = textOf(page)
    .replace(/`[^`]*`/g, "code")
    .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g);
  return [...links].flatMap(([link, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [link];
  });
}

/** Paths in backticks, from a folder that is committed. */
function missingPaths(page) {
  const paths = textOf(page).matchAll(
    /`((?:src|kernels|js|python|www|tools|tests|bench|docs|examples)\/[\w./-]*)`/g,
  );
  return [...paths]
    .map(([, path]) => path)
    .filter((path) => !/generated|NAME/.test(path) && !existsSync(inRoot(path)));
}

for (const page of PAGES) {
  test(`what ${basename(page)} points to exists`, () =>
    assert.deepEqual([...brokenLinks(page), ...missingPaths(page)], []));
}

test("the README lists every page of the docs", () => {
  const [readme, ...docs] = PAGES;
  assert.deepEqual(
    docs.filter((page) => !textOf(readme).includes(`(docs/${basename(page)})`)),
    [],
  );
});
