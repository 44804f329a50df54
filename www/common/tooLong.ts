/** Ends a step's line in place of its arguments, when they are too long to hand to the page. */
export const TOO_LONG = "(…) is too long for one line. Export writes it in full.";
