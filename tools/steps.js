// What `npm test` runs, in order. A step builds and installs what it needs, so that it also runs alone.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { gzipSync } from "node:zlib";
import { build } from "./build/index.js";
import { MODULES } from "./build/modules.js";
import { checkCommittedFiles } from "./generate/committed.js";
import { filesIn } from "./lib/files.js";
import { inRoot } from "./lib/paths.js";
import { Failure, findOnPath, node, npm, run, runPackage, say } from "./lib/run.js";
import { runPythonTool, setUpRust, setUpRustLinters, setUpWasmPack, WASM_TARGET } from "./lib/setup.js";
import { prepare } from "./python/run-cases.js";

const PACKAGE_TARGET_KB = 550;
/** The target is missed, as docs/performance.md says. This only stops the package from growing unnoticed. */
const PACKAGE_CEILING_KB = 1100;

/** Node would leave a core idle, and so run one file at a time on a machine with two. */
const FILES_AT_ONCE = availableParallelism();

/** The package's tests that take minutes on a dev core, or need a browser. */
const SLOW_PACKAGE_TESTS = /(large|limits|long-chains|memory|relaxed)\.test\.js$|[\\/](sweep|training)[\\/]/;

/** Runs the `*.test.js` files at a path, after building the given target, if there is one. */
async function nodeTests(path, target, { flags = [], except, atOnce = FILES_AT_ONCE } = {}) {
  if (target) await build(target);
  const files = filesIn(path).filter((file) => file.endsWith(".test.js") && !except?.test(file));
  if (files.length === 0) throw new Failure(`${path} holds no tests`);
  node([...flags, "--expose-gc", "--test", `--test-concurrency=${atOnce}`, "--test-reporter=spec", ...files]);
}

function clippy(flags) {
  setUpRust();
  setUpRustLinters();
  run("cargo", ["clippy", "--locked", "--workspace", ...flags, "--", "-D", "warnings"]);
}

export const STEPS = {
  rustfmt() {
    setUpRustLinters();
    run("cargo", ["fmt", "--all", "--check"]);
    run("cargo", ["fmt", "--manifest-path", "tools/bindgen/Cargo.toml", "--check"]);
  },
  clippy() {
    for (const target of [[], ["--target", WASM_TARGET]])
      clippy(["--all-targets", "--all-features", ...target]);
  },
  rust: () => run("cargo", ["test", "--locked", "--workspace"]),
  rustdoc: () => run("cargo", ["doc", "--workspace", "--no-deps"], { env: { RUSTDOCFLAGS: "-D warnings" } }),
  wasm() {
    setUpRust();
    setUpWasmPack();
    // Without a driver on PATH, wasm-pack has to download one.
    const mode = findOnPath("chromedriver") ? "no-install" : "normal";
    const env = {
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: inRoot("webdriver.json"),
      // In seconds. The defaults are too short for a busy machine.
      WASM_BINDGEN_TEST_TIMEOUT: "300",
      WASM_BINDGEN_TEST_DRIVER_TIMEOUT: "60",
    };
    for (const crate of ["kernels", "."]) {
      run("wasm-pack", ["test", "--mode", mode, "--headless", "--chrome", crate], { env });
    }
  },
  async fuzz() {
    setUpRust();
    setUpWasmPack();
    run("wasm-pack", ["test", "--mode", "no-install", "--node", ".", "--test", "fuzz", "--", "--nocapture"]);
    await nodeTests("tests/fuzz", "core");
  },
  package: () => nodeTests("tests/package", "package"),
  page: () => nodeTests("tests/page", "site", { flags: ["--import", "tsx"], atOnce: 2 }),
  async conformance() {
    await prepare();
    await nodeTests("tests/conformance", "generate");
  },
  install() {
    // Building the site sets NODE_ENV to production, under which npm would leave these tools out.
    npm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
      cwd: inRoot("tests/install"),
    });
    return nodeTests("tests/install", "package", { atOnce: 1 });
  },
  project: () => nodeTests("tests/project"),
  biome: () => runPackage("@biomejs/biome", "biome", ["check", "--error-on-warnings"]),
  ruff() {
    runPythonTool("ruff", ["check"]);
    runPythonTool("ruff", ["format", "--check"]);
  },
  async tsc() {
    await build("all");
    for (const project of [".", "www"]) runPackage("typescript", "tsc", ["--project", project]);
  },
  async mypy() {
    await build("generate");
    runPythonTool("mypy", []);
  },
  reference: checkCommittedFiles,
  async size() {
    await build("package", "release");
    const kilobytes = (...names) =>
      names.reduce(
        (sum, name) => sum + gzipSync(readFileSync(inRoot("dist", name)), { level: 9 }).length,
        0,
      ) / 1000;
    const size = kilobytes("index.js", "tensorpad.wasm");
    say(`the package is ${size.toFixed(1)} kB gzipped, against a target of ${PACKAGE_TARGET_KB}`);
    for (const name of MODULES)
      say(`tensorpad/${name} adds ${kilobytes(`${name}.js`, `${name}.wasm`).toFixed(1)} kB`);
    if (size >= PACKAGE_CEILING_KB) throw new Failure(`it has grown past ${PACKAGE_CEILING_KB} kB`);
  },
};

/** What `npm run test:quick` runs on a dev core. It needs no browser, and the fastest verdicts come first. */
export const QUICK_STEPS = {
  rustfmt: STEPS.rustfmt,
  biome: STEPS.biome,
  ruff: STEPS.ruff,
  project: STEPS.project,
  clippy: () => clippy(["--target", WASM_TARGET]),
  rust: () => run("cargo", ["test", "--locked", "--workspace", "--lib"]),
  tsc: STEPS.tsc,
  mypy: STEPS.mypy,
  reference: STEPS.reference,
  package: () => nodeTests("tests/package", "package", { except: SLOW_PACKAGE_TESTS }),
  recordings: () => nodeTests("tests/conformance/coverage.test.js", "generate"),
};
