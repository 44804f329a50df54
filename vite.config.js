import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** Python is large, so the offline cache takes it only when the notebook asks for it. */
const PYTHON = /pyodide|python|numpy|notebook|markup|maths|temml|stix|\.zip$/i;
/** A bundle is kept only once a cell has called for it. */
const BUNDLE = /^assets\/bundle-\w+-(?!.*\.js$)/;

const isPythonWorker = ({ facadeModuleId }) => /notebook.python.worker\.ts$/.test(facadeModuleId);

/** Writes the service worker, with the list of this build's files. */
const serviceWorker = {
  name: "service-worker",
  enforce: "post",
  generateBundle(_, bundle) {
    const hash = createHash("sha256");
    for (const file of Object.values(bundle)) hash.update(file.fileName).update(file.code ?? file.source);
    const files = Object.keys(bundle).filter((name) => name !== "index.html" && !BUNDLE.test(name));
    const build = {
      version: hash.digest("hex").slice(0, 16),
      precached: files.filter((name) => !PYTHON.test(name)),
      python: files.filter((name) => PYTHON.test(name)),
      bundles: Object.keys(bundle).filter((name) => BUNDLE.test(name)),
    };
    const code = readFileSync(new URL("www/shell/service-worker.js", import.meta.url), "utf8");
    this.emitFile({
      type: "asset",
      fileName: "service-worker.js",
      source: `const BUILD = ${JSON.stringify(build)};\n${code}`,
    });
  },
};

export default {
  plugins: [serviceWorker],
  worker: {
    format: "es",
    rolldownOptions: {
      // Pyodide imports these only under Node.
      external: [/^node:/, "ws"],
      // Pyodide's script has both, in code that never runs under our content security policy.
      checks: { eval: false, commonJsVariableInEsm: false },
      output: {
        entryFileNames: (chunk) => `assets/${isPythonWorker(chunk) ? "worker-python" : "[name]"}-[hash].js`,
        // Without a name, each line of a stack trace would hold the worker's whole `data:` address.
        postFooter: (chunk) => (isPythonWorker(chunk) ? "//# sourceURL=python-worker.js" : ""),
      },
    },
  },
  // The content security policy allows no data: URL for a font or an image.
  build: {
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The first screen's code as one file, which gzips better than a score of shared pieces.
    rolldownOptions: {
      output: {
        codeSplitting: { groups: [{ name: "page", tags: ["$initial"] }] },
        assetFileNames: ({ names }) =>
          `assets/${names[0] === "index.js" ? "package" : "[name]"}-[hash][extname]`,
      },
    },
  },
};
