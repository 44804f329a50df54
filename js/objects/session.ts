import { within } from "../bind.js";
import { CoreObject } from "./core-object.js";

export class SessionBase extends CoreObject {
  /** Python's `with session:`. Runs `body` with this session and its graph as the defaults, then closes it. */
  use<T>(body: (session: this) => T): T {
    return within("Session", this, "use", body);
  }
}
