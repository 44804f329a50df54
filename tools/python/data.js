// npm run data -- NAME... [--from FOLDER_OR_ADDRESS]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Failure, main, say } from "../lib/run.js";
import { addDataSet, DATA_SETS, KERAS_ADDRESS } from "./data-sets.js";

const options = { from: { type: "string", default: KERAS_ADDRESS } };
const { values, positionals: names } = parseArgs({ options, allowPositionals: true });

await main(async () => {
  if (names.length === 0 || !names.every((name) => Object.hasOwn(DATA_SETS, name)))
    throw new Failure(
      "usage: npm run data -- NAME... [--from FOLDER_OR_ADDRESS]\n" +
        `The names are ${Object.keys(DATA_SETS).join(", ")}. Every site has mnist.`,
    );
  const from = /^https?:\/\//.test(values.from)
    ? values.from
    : resolve(process.env.INIT_CWD ?? "", values.from);
  for (const name of names) {
    say(`fetching ${name} from ${from}`);
    await addDataSet(name, DATA_SETS[name], from);
  }
  say("done. The site has the data from its next `npm start` or `npm run build`.");
});
