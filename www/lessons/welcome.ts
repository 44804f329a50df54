import type { StoredDocument } from "../document/format";

/** What a first visit opens on. */
export const WELCOME: Partial<StoredDocument> = {
  title: "A first look",
  steps: [
    {
      note: "See what TensorFlow does to a tensor. Change a number here, and every step below follows.",
      name: "x",
      op: "constant",
      args: { value: "[[1.5, 2, 3, 300],\n [5, 6.25, 7, 8],\n [9, 10, 11, 12]]", dtype: "" },
    },
    { name: "small", op: "cast", args: { x: "x", dtype: "uint8" } },
    { name: "wide", op: "reshape", args: { tensor: "x", shape: "[2, 6]" } },
  ],
};
