import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cargoTools, inRoot, root } from "./paths.js";

process.env.PATH = [join(cargoTools, "bin"), process.env.PATH].join(delimiter);

/** A failure that its message explains, so that a stack trace would only be noise. */
export class Failure extends Error {}

export const say = (message) => console.error(`tensorpad: ${message}`);

/** Runs a program in the root of the checkout. Its output goes to stderr, leaving stdout to results. */
export function run(program, args, { env, cwd = root } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] };
  check(program, args, spawnSync(program, args, options));
}

/** As `run`, but the script goes on meanwhile. */
export async function runInBackground(program, args) {
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2] });
  const outcome = await new Promise((resolve) => {
    child.on("error", (error) => resolve({ error })).on("exit", (status) => resolve({ status }));
  });
  check(program, args, outcome);
}

function check(program, args, { status, error }) {
  if (error) throw new Failure(`could not run ${program}: ${error.message}`);
  if (status !== 0) throw new Failure(`failed: ${[program, ...args].join(" ")}`);
}

/** What a program prints, or undefined when it is missing or fails. */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 26 });
  return status === 0 ? stdout.trim() : undefined;
}

export const node = (args, options) => run(process.execPath, args, options);

/** Runs an npm package's command through Node, since Windows would need a shell for `.bin`. */
export function runPackage(name, command, args, options) {
  const { bin } = JSON.parse(readFileSync(inRoot("node_modules", name, "package.json"), "utf8"));
  node([inRoot("node_modules", name, bin[command] ?? bin), ...args], options);
}

/** Runs npm, also when another package manager started this script. */
export function npm(args, options) {
  // On Windows the command is a batch file, which needs a shell. Its script lies beside Node.
  const besideNode = join(dirname(process.execPath), "node_modules/npm/bin/npm-cli.js");
  const script = [process.env.npm_execpath, besideNode].find(
    (path) => path?.endsWith("npm-cli.js") && existsSync(path),
  );
  if (script) node([script, ...args], options);
  else run("npm", args, options);
}

export function findOnPath(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, file));
  return candidates.find(existsSync);
}

/** Runs a script's body, and ends with the message alone when it throws a `Failure`. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    say(error.message);
    process.exit(1);
  }
}
