// The notebook's interpreter, without a browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inRoot } from "../../../tools/lib/paths.js";
import { readLines, writeLines } from "../../../tools/python/run-cases.js";

/** A reset empties the scope that this is defined in, so it imports within. */
const ASK = `def ask(requests):
    import contextlib, io, json
    from interpreter import notebook, outputs
    answers, events = [], []
    outputs.connect(lambda event: events.append(json.loads(event)))
    for name, *arguments in json.loads(requests):
        with contextlib.redirect_stdout(io.StringIO()) as text:
            answer = json.loads(getattr(notebook, name)(*arguments))
        answers.append({**answer, "printed": text.getvalue(), "events": events[:]} if name == "run" else answer)
        events.clear()
    print(json.dumps(answers))`;

/** Each request is a name and arguments, as the page sends them. One Python answers all. */
export function askPython(requests) {
  const cells = [ASK, `ask(${JSON.stringify(JSON.stringify(requests))})`];
  const folder = mkdtempSync(join(tmpdir(), "interpreter-"));
  const files = [join(folder, "cases.jsonl"), join(folder, "results.jsonl")];
  writeLines(files[0], [{ id: "notebook", cells }]);
  // Pyodide does not find its files under the loader of TypeScript, so it gets a process of its own.
  execFileSync(process.execPath, [inRoot("tools/python/cases.js"), ...files]);
  const [{ results }] = readLines(files[1]);
  rmSync(folder, { recursive: true });
  assert.equal(results[1].error, null);
  return JSON.parse(results[1].stdout);
}
