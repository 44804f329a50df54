// Runs each lesson's exported script on real TensorFlow: node --import tsx tests/page/record.js PYTHON [LESSON...]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { writeProgram } from "../../www/files/programs.ts";
import { LESSONS, lessonBundle } from "../../www/lessons/index.ts";
import { engine, runBundle } from "./helpers/engine.js";

export const RECORDING = new URL("samples/lessons.json", import.meta.url);

export const digest = (script) => createHash("sha256").update(script).digest("hex").slice(0, 16);

if (process.argv[1] === import.meta.filename) {
  const env = { ...process.env, TF_CPP_MIN_LOG_LEVEL: "3", TF_ENABLE_ONEDNN_OPTS: "0" };
  const [python, ...chosen] = process.argv.slice(2);
  const earlier = JSON.parse(readFileSync(RECORDING, "utf8"));
  const recording = LESSONS.map(({ id }) => {
    if (chosen.length > 0 && !chosen.includes(id)) return [id, earlier[id]];
    runBundle(lessonBundle(id));
    const input = writeProgram(engine.program("Python"), "#");
    const output = execFileSync(python, ["-"], { input, env, encoding: "utf8" });
    // A graph's error goes on to list the files of the machine that ran it.
    return [
      id,
      { script: digest(input), output: output.replace(/^(\w+Error: .*)(\n(?![<[]|tf\.).*)*/gm, "$1") },
    ];
  });
  writeFileSync(RECORDING, `${JSON.stringify(Object.fromEntries(recording), null, 2)}\n`);
}
