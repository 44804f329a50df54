// npm runs this to pack the package and to install it from git. It also runs it when the checkout's own
// dependencies are installed, which should not take minutes.
import { build } from "./build/index.js";
import { root } from "./lib/paths.js";
import { main } from "./lib/run.js";

const { npm_command: command, INIT_CWD: startedIn } = process.env;
const installsOwnDependencies = startedIn === root && !["pack", "publish"].includes(command);
if (!installsOwnDependencies) await main(() => build("package"));
