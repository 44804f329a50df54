import "./node-version.js";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** Outside the checkout, so that a fresh clone finds what took minutes to install. */
export const cache = process.env.TENSORPAD_CACHE ?? join(homedir(), ".cache", "tensorpad");
export const cargoTools = join(cache, "tools");

/** The absolute form of a path that is given from the root of the checkout. */
export const inRoot = (...parts) => resolve(root, ...parts);
