import { lazy } from "../../ui/lazy";

export const Backward = lazy(async () => (await import("./Backward")).Backward);
