import { lazy } from "../../ui/lazy";
import "./markup.css";

/** A notebook of code alone needs neither Markdown nor the sanitizer. */
export const Markup = lazy(async () => (await import("./Markup")).Markup);
