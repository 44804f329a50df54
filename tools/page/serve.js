import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { inRoot } from "../lib/paths.js";

const FOLDER = "/course/tensorpad/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const readSiteFile = (file) => readFile(inRoot("site", file)).catch(() => null);

/** Serves site/ as a plain host would: from a sub-path, with no special header, and index.html as its folder. */
export async function serveSite(read = readSiteFile) {
  const requested = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    if (pathname === `${FOLDER}index.html`) return response.writeHead(301, { location: FOLDER }).end();
    const file = pathname.slice(FOLDER.length) || "index.html";
    const body = pathname.startsWith(FOLDER) && (await read(file));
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
