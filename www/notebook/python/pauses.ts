// Lets a running cell hear of Stop. A busy worker gets no message, and shared memory needs headers that a
// static host lacks, so JSPI pauses the cell ten times a second. interpreter/interrupts.py is the other half.
import type { PyodideAPI } from "pyodide";
import type { PyCallable } from "pyodide/ffi";

const INTERVAL_MS = 100;
const SIGUSR1 = 10;
/** Python polls once in 50 ticks, which are calls and turns of loops. After slow ones, it polls at each. */
const SLOW_MS = 20;
const WATCHED_TICKS = 1000;

/** What Pyodide has and does not declare. */
interface Internals {
  _api: { scheduleCallback(callback: () => void, delay?: number): void };
  _module: { HEAP32: Int32Array; __Py_emscripten_signal_clock: number; validSuspender: { value: boolean } };
}

let isPaused = false;
let isRunning = false;
let wake: (() => void) | undefined;
const held: (() => void)[] = [];
const { port1, port2 } = new MessageChannel();

/** One at a time, since each may enter Python a microtask later, and pause there. */
function release(): void {
  if (isPaused) return;
  const next = held.shift();
  if (held.length > 0) setTimeout(release);
  next?.();
}

/** Nothing else may run Python in the middle of a cell, be it a request or one of asyncio's tasks. */
export function whenFree(action: () => void): void {
  if (held.push(action) === 1) release();
}

/** Lets messages in, until the time is up or Stop is pressed. */
function pause(seconds: number, resume: () => void): void {
  function end(): void {
    isPaused = false;
    wake = undefined;
    if (held.length > 0) setTimeout(release);
    resume();
  }
  isPaused = true;
  if (seconds > 0) {
    const timer = setTimeout(end, seconds * 1000);
    wake = () => {
      clearTimeout(timer);
      end();
    };
  } else {
    // A chain of timers takes 4 ms each, and a chain of one port's messages may keep others waiting.
    port1.onmessage = () => setTimeout(end);
    port2.postMessage(null);
  }
}

export interface Interruptible {
  run(cell: PyCallable, args: unknown[]): Promise<string>;
  interrupt(): void;
}

export function interruptible(pyodide: PyodideAPI): Interruptible {
  const { _api: api, _module: module } = pyodide as unknown as Internals;
  const clock = module.__Py_emscripten_signal_clock / Int32Array.BYTES_PER_ELEMENT;
  let [due, polledAt, watched] = [0, 0, 0];

  function poll(): number {
    const now = Date.now();
    if (Math.abs(now - polledAt) > SLOW_MS) watched = WATCHED_TICKS;
    // The clock may be set back.
    if (now < polledAt) due += now - polledAt;
    polledAt = now;
    if (watched > 0) {
      watched--;
      module.HEAP32[clock] = 0;
    }
    // No pause is possible while the core is calling Python.
    if (now < due || isPaused || !isRunning || !module.validSuspender.value) return 0;
    due = Number.POSITIVE_INFINITY;
    return SIGUSR1;
  }

  /** The module that _tensorpad_pauses.pyi describes. */
  const host = {
    pause: (seconds: number, resume: () => void): void => pause(host.is_asked ? 0 : seconds, resume),
    is_asked: false,
    was_asked: false,
    set retries(atOnce: boolean) {
      due = atOnce ? 0 : Date.now() + INTERVAL_MS;
      if (atOnce) module.HEAP32[clock] = 0;
    },
  };
  pyodide.registerJsModule("_tensorpad_pauses", host);
  const interrupts = pyodide.pyimport("interpreter.interrupts");
  // Python reads the first element for a signal's number, and then clears it.
  pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get: poll, set() {} }) as Int32Array);
  const { scheduleCallback } = api;
  api.scheduleCallback = (callback, delay) => scheduleCallback(() => whenFree(callback), delay);

  return {
    async run(cell, args) {
      host.is_asked = false;
      host.was_asked = false;
      host.retries = false;
      isRunning = true;
      try {
        return await cell.callPromising(...args);
      } finally {
        isRunning = false;
      }
    },
    interrupt() {
      if (!isRunning) return;
      host.is_asked = true;
      host.was_asked = true;
      if (isPaused) wake?.();
      else interrupts.cancel_tasks();
    },
  };
}
