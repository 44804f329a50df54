import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRoot } from "./paths.js";

/** The absolute paths of the files at or under a path, sorted. None when the path does not exist. */
export function filesIn(path) {
  const start = inRoot(path);
  if (!existsSync(start)) return [];
  if (!statSync(start).isDirectory()) return [start];
  const names = readdirSync(start).filter((name) => name !== "__pycache__" && name !== "node_modules");
  return names.sort().flatMap((name) => filesIn(join(start, name)));
}

export function write(path, content) {
  mkdirSync(dirname(inRoot(path)), { recursive: true });
  writeFileSync(inRoot(path), content);
}

export const remove = (path) => rmSync(inRoot(path), { recursive: true, force: true });

/** Does the work unless its outputs exist and its inputs and `settings` are what they were last time. */
export async function whenChanged({ name, inputs, outputs, settings = "" }, work) {
  const hash = createHash("sha256").update(settings);
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  const stamp = inRoot("build/stamps", name);
  const complete = [stamp, ...outputs].every((path) => existsSync(inRoot(path)));
  if (complete && readFileSync(stamp, "utf8") === digest) return;
  remove(stamp);
  await work();
  write(stamp, digest);
}
