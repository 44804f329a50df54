// npm run reference
import { build } from "./build/index.js";
import { updateReference } from "./generate/reference.js";
import { main } from "./lib/run.js";

await main(async () => {
  await build("generate");
  updateReference();
});
