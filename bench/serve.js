// Bundles the page and each adapter, and serves them on a local port.
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { adapterOf, contestantsOf, EARLIER, PLAIN, PRODUCT } from "./contestants.js";

const here = import.meta.dirname;
const TYPES = { "": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/**
 * Resolves "tensorpad" through a checkout's "exports". Its files keep an `import.meta.url` of their own, so
 * that they still find the wasm after bundling.
 */
function productPlugin(name, product) {
  const urlOf = (path) => JSON.stringify(`/${name}/${relative(product, path).replaceAll(sep, "/")}`);
  return {
    name: "product",
    setup(bundler) {
      bundler.onResolve({ filter: /^tensorpad$/ }, ({ path, kind, pluginData }) =>
        pluginData ? undefined : bundler.resolve(path, { kind, resolveDir: product, pluginData: true }),
      );
      bundler.onLoad({ filter: /\.m?js$/ }, ({ path }) => ({
        contents: readFileSync(path, "utf8").replaceAll(
          "import.meta.url",
          `(location.origin + ${urlOf(path)})`,
        ),
      }));
    },
  };
}

/** Each entry is bundled alone, so that a library's download holds only what its adapter uses. */
async function bundle(entry, address, plugins = []) {
  const { outputFiles } = await build({
    entryPoints: { [address.slice(1, -".js".length)]: entry },
    outdir: here,
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    logLevel: "error",
    external: ["node:*"],
    loader: { ".wasm": "file" },
    publicPath: "/",
    tsconfigRaw: {},
    plugins,
  });
  return outputFiles.map(({ path, contents }) => [`/${relative(here, path).replaceAll(sep, "/")}`, contents]);
}

export async function serve({ product, earlier, isolated }) {
  const checkouts = { [PRODUCT]: product, [PLAIN]: product, [EARLIER]: earlier };
  const bundles = [bundle(join(here, "page.js"), "/page.js")];
  for (const [group, names] of Object.entries(contestantsOf({ earlier }))) {
    for (const name of names) {
      const address = adapterOf(name, group);
      bundles.push(
        bundle(
          join(here, "adapters", address),
          address,
          name in checkouts ? [productPlugin(name, checkouts[name])] : [],
        ),
      );
    }
  }
  const files = new Map([
    ["/", "<!doctype html><link rel=icon href=data:,>"],
    ...(await Promise.all(bundles)).flat(),
  ]);
  const wasmRoots = { tfjs: join(here, "node_modules/@tensorflow/tfjs-backend-wasm/dist"), ...checkouts };

  function content(path) {
    const [, folder, rest] = path.match(/^\/([\w-]+)\/(.+\.wasm)$/) ?? [];
    const file = wasmRoots[folder] && join(wasmRoots[folder], rest);
    return file && existsSync(file) ? readFileSync(file) : files.get(path);
  }

  const served = new Set();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const body = content(pathname);
    if (!body) return response.writeHead(404).end();
    served.add(pathname);
    const headers = { "content-type": TYPES[extname(pathname)], "cache-control": "no-store" };
    response.writeHead(200, { ...headers, ...(isolated && ISOLATION) }).end(body);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close(),
    forgetDownloads: () => served.clear(),
    /** The gzipped bytes of the files of one kind that were served since `forgetDownloads`. */
    downloaded: (extension) =>
      [...served]
        .filter((path) => extname(path) === extension)
        .reduce((bytes, path) => bytes + gzipSync(content(path), { level: 9 }).length, 0),
  };
}
