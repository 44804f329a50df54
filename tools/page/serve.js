import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { inRoot } from "../lib/paths.js";

const FOLDER = "/course/tensorpad/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves site/ as the plainest host would: from a sub-path, with no special header. */
export async function serveSite() {
  const requested = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = pathname.slice(FOLDER.length) || "index.html";
    const body = pathname.startsWith(FOLDER) && (await readFile(inRoot("site", file)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    requested.push(file);
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    requested,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
