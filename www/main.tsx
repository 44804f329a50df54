import { render } from "preact";
import { saveState, startAutosave } from "./document/store";
import { App } from "./shell/App";
import { followAddress } from "./shell/address";
import { exposePackage } from "./shell/console";
import { workOffline } from "./ui/offline";
import { askForPersistence } from "./ui/persistence";
import { embedded } from "./ui/view";
import { settled, startEngine } from "./workbench/engine";

startEngine();
if (!embedded) startAutosave();
saveState.subscribe((state) => state === "saved" && askForPersistence());
// Not a top-level await: the parts that a link loads import this module, and would wait for it for ever.
followAddress()
  .then(() => render(<App />, document.getElementById("app") as HTMLElement))
  .then(settled)
  .then(exposePackage)
  .then(workOffline);
