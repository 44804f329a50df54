/** Whether the browser has JSPI, by which pauses.ts lets a running cell hear of Stop. */
// Firefox 153 has JSPI, but a pause there can end Python in a cell that calls JavaScript.
export const CAN_INTERRUPT = "Suspending" in WebAssembly && !navigator.userAgent.includes("Firefox");
