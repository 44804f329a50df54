import type { Step } from "../../document/format";
import type { Catalog } from "../../engine/catalog";
import type { StepResult } from "../../engine/results";

/** The document that a step is added to. */
export interface Surroundings {
  catalog: Catalog;
  steps: Step[];
  results: Map<string, StepResult>;
  selected?: string;
}
