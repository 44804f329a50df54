// The wheels that a site's owner has put in wheels/. Each becomes a bundle, under its package's name.
import { basename } from "node:path";
import { filesIn } from "../lib/files.js";
import { Failure } from "../lib/run.js";
import { archivesOf } from "./archives.js";
import { BUNDLES } from "./manifest.js";

const titleOf = (path) => basename(path).split("-")[0];
const nameOf = (path) => titleOf(path).toLowerCase().replace(/\W+/g, "_");

/** The manifest's bundles and the owner's. One of the owner's replaces one of its name, as Pillow's stand-in. */
export async function allBundles(folder = "wheels") {
  const own = {};
  for (const path of filesIn(folder).filter((file) => file.endsWith(".whl"))) {
    const name = nameOf(path);
    if (Object.hasOwn(own, name)) throw new Failure(`${folder} holds two wheels of ${name}. Remove one.`);
    if (["numpy", "tensorflow"].includes(name) || BUNDLES[name]?.wrappers)
      throw new Failure(`${basename(path)} cannot replace the notebook's own ${name}. Remove it.`);
    own[name] = { title: titleOf(path), ownWheels: [path] };
  }
  const bundles = { ...BUNDLES, ...own };
  for (const [name, { modules, requirements }] of Object.entries(await archivesOf(own))) {
    const needs = requirements.filter((each) => Object.hasOwn(bundles, each));
    Object.assign(own[name], { imports: modules, needs });
  }
  return bundles;
}
