import catalog from "../../../build/python/bundles.json?raw";
import type { Bundle } from "../../../python/host/bundles";

/** The bundles of this build, as tools/python/manifest.js lists them. */
export const CATALOG: Record<string, Bundle> = JSON.parse(catalog);
