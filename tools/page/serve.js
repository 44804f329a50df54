// node tools/page/serve.js [--port N] [--host ADDRESS] [--http]
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import http from "node:http";
import https from "node:https";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { inRoot } from "../lib/paths.js";
import { Failure, main } from "../lib/run.js";

const FOLDER = "/course/tensorpad/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const readSiteFile = (file) => readFile(inRoot("site", file)).catch(() => null);

/** A key and a certificate that nobody vouches for, and that are never stored. */
async function certificateFor(host) {
  const { generate } = await import("selfsigned");
  const made = await generate([{ name: "commonName", value: host }], { keyType: "ec", algorithm: "sha256" });
  return { key: made.private, cert: made.cert };
}

/** Serves site/ as a plain host would: from a sub-path, with no special header, and index.html as its folder. */
export async function serveSite(read = readSiteFile, { secure = false, host = "127.0.0.1", port = 0 } = {}) {
  const requested = [];
  async function answer(request, response) {
    const [pathname] = request.url.split("?");
    if (pathname === `${FOLDER}index.html`) return response.writeHead(301, { location: FOLDER }).end();
    const file = pathname.slice(FOLDER.length) || "index.html";
    const body = pathname.startsWith(FOLDER) && !file.includes("..") && (await read(file));
    if (!body) return response.writeHead(404).end();
    requested.push(file);
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
  }
  const server = secure ? https.createServer(await certificateFor(host), answer) : http.createServer(answer);
  await once(server.listen(port, host), "listening");
  return {
    url: `${secure ? "https" : "http"}://${host}:${server.address().port}${FOLDER}`,
    requested,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function serveByHand() {
  const options = {
    port: { type: "string", default: "8443" },
    host: { type: "string", default: "127.0.0.1" },
    http: { type: "boolean", default: false },
  };
  if (!(await readSiteFile("index.html"))) throw new Failure("there is no site/ yet. Run `npm run build`.");
  try {
    const { values } = parseArgs({ options });
    const secure = !values.http;
    const { url } = await serveSite(readSiteFile, { secure, host: values.host, port: Number(values.port) });
    console.log(`Tensorpad is at ${url}`);
    if (secure) console.log("Its certificate is self-signed, so the browser will ask you to accept it.");
  } catch (error) {
    throw new Failure(`cannot serve the site: ${error.message}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(serveByHand);
