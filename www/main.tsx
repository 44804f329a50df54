import { render } from "preact";
import { startAutosave } from "./document/store";
import { App } from "./shell/App";
import { followAddress } from "./shell/address";
import { workOffline } from "./shell/offline";
import { embedded } from "./shell/view";
import { exposePackage, startEngine } from "./workbench/engine";

startEngine();
if (!embedded) startAutosave();
await followAddress();
render(<App />, document.getElementById("app") as HTMLElement);
await exposePackage();
workOffline();
