import { within } from "../bind.js";
import { CoreObject } from "./core-object.js";

export class GradientTapeBase extends CoreObject {
  /** Python's `with tape:`. Records the ops that `body` runs, and gives its result. */
  record<T>(body: (tape: this) => T): T {
    return within("GradientTape", this, "record", body);
  }
}
