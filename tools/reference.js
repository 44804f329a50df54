// npm run reference
import { updateCommittedFiles } from "./generate/committed.js";
import { main } from "./lib/run.js";

await main(updateCommittedFiles);
