// What the engine can be asked, apart from the worker that carries the questions.
import { describe, errors, instantiate } from "../../js/wire/index";
import { provideNow } from "../../js/wire/modules";
import type { Attachment } from "../document/bundle";
import { createQueries } from "../tensors/worker/queries";
import { operandsOf } from "./annotate";
import { readEmptyListsAs } from "./arguments";
import { type Catalog, catalogOf, offeredEntries } from "./catalog";
import { inspectable, type Outcome } from "./outcome";
import { dataFileOf } from "./program/files";
import { programOf } from "./program/program";
import type { EngineCalls, Job, Progress } from "./results";
import { runSteps } from "./runner";
import { trySteps } from "./trial";

export function createEngine(
  onStep: Progress["onStep"],
  onResult: Progress["onResult"] = () => {},
): EngineCalls {
  const attachments = new Map<string, Attachment>();
  let catalog: Catalog;
  let outcomes: Outcome[] = [];
  let tried: Outcome[] = [];
  let mode: Job["mode"] = "eager";
  return {
    ...createQueries((id) => {
      const handle = inspectable.get(id);
      if (!handle) throw new errors.LookupError("This result has been replaced by a newer one.");
      return handle;
    }),
    async start(wasm) {
      await instantiate(wasm);
      readEmptyListsAs("Python");
      const entries = offeredEntries(describe());
      catalog = catalogOf(entries);
      return entries;
    },
    provide: provideNow,
    attach(added, keep) {
      for (const key of attachments.keys()) if (!keep.includes(key)) attachments.delete(key);
      for (const [key, data] of added) attachments.set(key, data);
    },
    run(job) {
      mode = job.mode;
      outcomes = runSteps(job, catalog, attachments, outcomes, { onStep, onResult });
      return outcomes.map(({ result }) => result);
    },
    attempt(job) {
      tried = trySteps(job, catalog, attachments, tried);
      return tried.flatMap((outcome) => {
        const { id, ran, failure, failedWhenFed } = outcome.result;
        return ran && !failure ? [] : { id, failure, failedWhenFed, operands: operandsOf(outcome) };
      });
    },
    program: (language, files) => programOf(outcomes, mode, language, files),
    dataFiles: () => outcomes.flatMap((outcome) => dataFileOf(outcome) ?? []),
  };
}
