// The page's edit functions, run in this process as an embedded view, which saves nothing.
import { register } from "node:module";
import { catalogOf } from "../../../www/engine/catalog.ts";
import { entries } from "./engine.js";

// The bundler gives a file's address for an import that ends in `?url`.
const hooks = `export const resolve = (specifier, context, next) =>
  specifier.endsWith("?url") ? { url: "data:text/javascript,export default ''", shortCircuit: true } : next(specifier, context)`;
register(`data:text/javascript,${encodeURIComponent(hooks)}`);
Object.assign(globalThis, {
  location: { search: "?embed" },
  matchMedia: () => new EventTarget(),
  document: { documentElement: { dataset: {} } },
});

export const store = await import("../../../www/document/store.ts");
export const history = await import("../../../www/document/history.ts");
export const workbench = await import("../../../www/workbench/edits.ts");
export const notebook = await import("../../../www/notebook/cellEdits.ts");
export const { notices } = await import("../../../www/ui/notices.ts");
export const catalog = catalogOf(entries);
(await import("../../../www/workbench/engine.ts")).catalog.value = catalog;
