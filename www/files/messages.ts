// What the page and the worker that reads a file say to each other.
import type { Content } from "./read";
import type { Choices } from "./values";

export interface Request {
  file: File;
  choices: Choices;
  /** The page has checked the size of an image that only the browser can decode. */
  useCanvas?: boolean;
  /** The core's wasm file, which the page keeps and NumPy's files need. */
  core?: ArrayBuffer;
}

export type Reply =
  { done: number } | { content: Content } | { refusal: string } | { needsCanvas: true } | { needsCore: true };
