// The README's example runs unchanged from the packed package, wherever people use one.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as vite from "vite";
import * as vite7 from "vite-7";
import webpack from "webpack";
import { launchChromium } from "../../tools/lib/chromium.js";
import { npm, runPackage } from "../../tools/lib/run.js";
import { createProject, example, temporaryFolder } from "./project.js";

const packed = temporaryFolder();
npm(["pack", "--loglevel=warn", "--pack-destination", packed]);
const tarball = join(packed, readdirSync(packed)[0]);
const { folder, write, node } = createProject(tarball);
const browser = await launchChromium();
after(() => browser.close());

const LOCAL = { host: "127.0.0.1", port: 0 };
const FILES = Object.fromEntries(
  Object.entries({ "": "index", "/codecs": "codecs", "/regex": "regex" }).map(([subpath, file]) => [
    `tensorpad${subpath}`,
    `./node_modules/tensorpad/dist/${file}.js`,
  ]),
);
const viteOptions = { root: folder, logLevel: "warn" };
write("index.html", '<script type="module" src="./main.js"></script>');

/** Serves a folder's files as they are. */
const serve = (outDir) => vite.preview({ ...viteOptions, appType: "mpa", build: { outDir }, preview: LOCAL });

/** Opens a page of the server, which it then closes, and expects the example's output in the console. */
async function assertRuns(server, path = "") {
  const page = await browser.newPage();
  try {
    const lines = [];
    page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
    page.on("pageerror", (error) => lines.push(error.message));
    const complete = () => lines.join("\n") === example.output;
    const done = page.waitForEvent("console", complete).catch(() => {});
    await page.goto(server.resolvedUrls.local[0] + path);
    await done;
    assert.equal(lines.join("\n"), example.output);
  } finally {
    await page.close();
    await server.close();
  }
}

test("Node's import", () => assert.equal(node("main.js"), example.output));

test("Node's require", () => {
  const body = example.code.replace(/import \* as (\w+) from (".*");/g, "const $1 = require($2);");
  write("main.cjs", `(async () => {${body}})();`);
  assert.equal(node("main.cjs"), example.output);
});

test("a bare module script", async () => {
  const imports = `<script type="importmap">${JSON.stringify({ imports: FILES })}</script>`;
  write("bare.html", `${imports}<script type="module" src="./main.js"></script>`);
  await assertRuns(await serve("."), "bare.html");
});

test("a module worker", async () => {
  // An import map does not reach workers.
  write(
    "worker.js",
    example.code.replace(/"(tensorpad[/\w]*)"/g, (_, name) => `"${FILES[name]}"`),
  );
  write("worker.html", '<script>new Worker("./worker.js", { type: "module" })</script>');
  await assertRuns(await serve("."), "worker.html");
});

// Each moves the module to a folder of its own, and only Vite 8 mends the address of the wasm file.
for (const { createServer, version } of [vite, vite7]) {
  test(`Vite ${version}'s dev server`, async () => {
    const server = await createServer({
      ...viteOptions,
      server: LOCAL,
      optimizeDeps: { entries: "index.html", force: true },
    });
    await assertRuns(await server.listen());
  });
}

test("Vite's build", async () => {
  await vite.build({ ...viteOptions, build: { outDir: "by-vite" } });
  await assertRuns(await serve("by-vite"));
});

test("webpack", async () => {
  const output = { path: join(folder, "by-webpack") };
  const stats = await promisify(webpack)({
    context: folder,
    mode: "production",
    entry: "./main.js",
    output,
    performance: false,
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
  write("by-webpack/index.html", '<script src="./main.js"></script>');
  await assertRuns(await serve("by-webpack"));
});

test("a strict TypeScript project", () => {
  const copy = (name) => copyFileSync(join(import.meta.dirname, name), join(folder, name));
  ["types.ts", "dtypes.ts"].forEach(copy);
  write("example.ts", `${example.code}declare const console: { log(text: string): void };`);
  const strictest = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false, types: [] };
  const withoutDom = { target: "es2022", lib: ["es2022"] };
  const compilerOptions = {
    ...strictest,
    ...withoutDom,
    module: "nodenext",
    declaration: true,
    outDir: "by-tsc",
  };
  write("tsconfig.json", JSON.stringify({ compilerOptions }));
  runPackage("typescript", "tsc", ["--project", folder]);
  copy("browser.ts");
  const withDom = { ...compilerOptions, lib: ["es2022", "dom"] };
  write("tsconfig.json", JSON.stringify({ compilerOptions: withDom, files: ["browser.ts"] }));
  runPackage("typescript", "tsc", ["--project", folder]);
});

const lint = (...args) => npm(["exec", "--no", "--", ...args], { cwd: import.meta.dirname });

test("publint", () => lint("publint", "--strict", tarball));

test("Are The Types Wrong", () => lint("attw", "--profile", "esm-only", "--entrypoints", ".", "--", tarball));
