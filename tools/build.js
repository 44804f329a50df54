// npm run build -- [core | generate | python | package | site | all] [--dev]
import { parseArgs } from "node:util";
import { build } from "./build/index.js";
import { main } from "./lib/run.js";

const { values, positionals } = parseArgs({ options: { dev: { type: "boolean" } }, allowPositionals: true });
await main(() => build(positionals[0], values.dev ? "dev" : undefined));
