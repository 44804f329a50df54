// No files import each other in a circle. A Rust file may use what its own folder's mod.rs gathers.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../tools/lib/files.js";
import { inRoot, root } from "../../tools/lib/paths.js";

/** `a::{b, c::d}` is `a::b` and `a::c::d`. */
function expanded(path) {
  const innermost = /([\w:]*)\{([^{}]*)\}/.exec(path);
  if (!innermost) return path.split(",").filter(Boolean);
  const [whole, prefix, items] = innermost;
  return expanded(path.replace(whole, items.replace(/[^,]+/g, `${prefix}$&`)));
}

function rustImports(file, crate) {
  const code = readFileSync(file, "utf8")
    .split("#[cfg(test)]\nmod tests {")[0]
    .replace(/\/\/.*/g, "");
  const uses = [...code.matchAll(/\buse ([^;]+);/g)].flatMap(([, path]) =>
    expanded(path.replace(/ as \w+|\s/g, "")),
  );
  const paths = [...uses, ...(code.match(/\b(crate|super|self)(::\w+)+/g) ?? [])];
  const own = /^(mod|lib)\.rs$/.test(basename(file)) ? dirname(file) : file.replace(/\.rs$/, "");
  return paths.flatMap((path) => {
    const steps = path.split("::").map((step) => ({ super: "..", self: "." })[step] ?? step);
    const places = steps.map((_, at) =>
      steps[0] === "crate" ? join(crate, ...steps.slice(1, at + 1)) : join(own, ...steps.slice(0, at + 1)),
    );
    const module = places.findLast((place) => existsSync(`${place}.rs`) || existsSync(join(place, "mod.rs")));
    if (!module || !relative(module, own).startsWith("..")) return [];
    return existsSync(`${module}.rs`) ? `${module}.rs` : join(module, "mod.rs");
  });
}

/** Imports within a function or for the type checker alone are indented, and do not count. */
function pythonImports(file) {
  const lines = readFileSync(file, "utf8").matchAll(/^from (\.+)([\w.]*) import (\([^)]*\)|.*)/gm);
  return [...lines].flatMap(([, dots, module, names]) => {
    const place = join(file, ...[...dots].map(() => ".."), ...module.split("."));
    const candidates = [place, ...names.match(/\w+/g).map((name) => join(place, name))];
    return candidates.map((candidate) => `${candidate}.py`).filter(existsSync);
  });
}

function circlesAmong(files, importsOf) {
  const [circles, done] = [[], new Set()];
  function visit(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file]);
    if (done.has(file)) return;
    done.add(file);
    for (const next of new Set(importsOf(file))) visit(next, [...trail, file]);
  }
  for (const file of files) visit(file, []);
  return circles.map((circle) => circle.map((file) => relative(root, file)).join(" → "));
}

const sourcesIn = (folder, ending) => filesIn(folder).filter((file) => file.endsWith(ending));

for (const crate of ["src", "kernels/src", "macros/src"]) {
  test(`${crate} has no circle`, () => {
    assert.deepEqual(
      circlesAmong(sourcesIn(crate, ".rs"), (file) => rustImports(file, inRoot(crate))),
      [],
    );
  });
}

test("python has no circle", () => {
  assert.deepEqual(circlesAmong(sourcesIn("python", ".py"), pythonImports), []);
});

test("a circle is noticed", () => {
  const imports = { a: ["b"], b: ["c"], c: ["b"] };
  const circles = circlesAmong([inRoot("a")], (file) => imports[basename(file)].map((name) => inRoot(name)));
  assert.deepEqual(circles, ["b → c → b"]);
  assert.deepEqual(expanded("a::{b,c::{d,e},}"), ["a::b", "a::c::d", "a::c::e"]);
});
