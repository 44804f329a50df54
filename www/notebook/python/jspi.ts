/** Whether the browser has JSPI, by which pauses.ts lets a running cell hear of Stop. */
export const CAN_INTERRUPT = "Suspending" in WebAssembly;
