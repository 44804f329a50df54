// Downloads what is pinned, through pip and npm, which know the user's registries.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { write } from "../lib/files.js";
import { Failure, npm, run } from "../lib/run.js";
import { findPython } from "../lib/setup.js";

export const PYODIDE_PLATFORM = "pyemscripten_2026_0_wasm32";

/** Downloads the wheels of a requirements file into a folder. */
export function pipDownload(requirements, folder, platform = PYODIDE_PLATFORM) {
  const flags = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"];
  const target = ["--python-version", "3.14", "--platform", platform, "--dest", folder];
  run(findPython(), ["-m", "pip", "download", ...flags, ...target, "--require-hashes", "-r", requirements]);
}

/** Gives the paths of the wheels, in a new folder within `scratch`. */
export function fetchWheels(wheels, scratch) {
  const [folder, requirements] = [join(scratch, "wheels"), join(scratch, "requirements.txt")];
  for (const platform of new Set(wheels.map(({ platform }) => platform))) {
    const group = wheels.filter((wheel) => wheel.platform === platform);
    write(requirements, group.map(({ pin, sha256 }) => `${pin} --hash=sha256:${sha256}\n`).join(""));
    pipDownload(requirements, folder, platform);
  }
  return wheels.length > 0 ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

/** Gives the path of an npm package's tarball. */
export function fetchTarball({ pin, integrity }, scratch) {
  npm(["pack", pin, "--silent", "--no-dry-run", "--ignore-scripts"], { cwd: scratch });
  const path = join(scratch, `${pin.replace(/^@/, "").replace(/[/@]/g, "-")}.tgz`);
  const actual = `sha512-${createHash("sha512").update(readFileSync(path)).digest("base64")}`;
  if (actual !== integrity) throw new Failure(`${pin} has the hash ${actual}, but ${integrity} is pinned`);
  return path;
}
