// npm start -- [--port N] [--host ADDRESS]
import { parseArgs } from "node:util";
import { build } from "./build/index.js";
import { root } from "./lib/paths.js";
import { main } from "./lib/run.js";

const options = {
  port: { type: "string", default: process.env.PORT ?? "8080" },
  host: { type: "string", default: "127.0.0.1" },
};
const { port, host } = parseArgs({ options }).values;

await main(async () => {
  await build("site");
  const { preview } = await import("vite");
  const server = await preview({ root, build: { outDir: "site" }, preview: { host, port: Number(port) } });
  const { local, network } = server.resolvedUrls;
  console.log(`Tensorpad is at ${local[0] ?? network[0]}`);
});
