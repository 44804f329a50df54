import type { StoredDocument } from "../document/format";

/** What a first visit opens on. */
export const WELCOME: Partial<StoredDocument> = {
  title: "A first look",
  steps: [
    {
      note: "See what TensorFlow does to a tensor. Change a number, and the rest follows.",
      name: "x",
      op: "constant",
      args: { value: "[[1.5, 2, 3, 4.75],\n [5, 6.25, 7, 8],\n [9, 10, 11, 12]]", dtype: "" },
    },
    { name: "whole", op: "cast", args: { x: "x", dtype: "int32" } },
    { name: "wide", op: "reshape", args: { tensor: "x", shape: "[2, 6]" } },
  ],
};
