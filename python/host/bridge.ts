// Copies bytes between Python's heap and the core's. It reads no cell but those of dropped handles.
import type { PyBuffer, PyBufferView, PyCallable } from "pyodide/ffi";
import { type Core, inboxFor } from "../../js/wire/index.js";

const CELL_BYTES = 16;

function withBytes<T>(buffer: PyBuffer, use: (bytes: Uint8Array) => T): T {
  const view = buffer.getBuffer("u8");
  try {
    return use(view.data as Uint8Array);
  } finally {
    view.release();
  }
}

const wordAt = (bytes: Uint8Array, at: number) =>
  (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;

/** Runs the Python function with this key on a reply of this length. Gives its result's length, or -1. */
type Answer = (key: number, length: number) => number;

/** The module that Python imports as `_tensorpad_bridge`. `onTrap` hears of a crash of the core. */
export function createBridge(core: Core, onTrap: (error: unknown) => void) {
  let mailboxOwner: PyBuffer;
  let mailboxView: PyBufferView | undefined;
  let coreBytes = new Uint8Array(0);
  let replyAddress = 0;
  let answer: Answer;
  const returnedKeys: number[] = [];

  // Growing a memory detaches its views, which then have no length.
  function heap(): Uint8Array {
    if (coreBytes.length === 0) coreBytes = new Uint8Array(core.memory.buffer);
    return coreBytes;
  }

  function mailbox(): Uint8Array {
    if (!mailboxView?.data.length) {
      mailboxView?.release();
      mailboxView = mailboxOwner.getBuffer("u8");
    }
    return mailboxView.data as Uint8Array;
  }

  /** A message is a request, then the cells of the objects to release. False when memory is full. */
  function post(message: Uint8Array, requestBytes: number, end: number): boolean {
    for (let at = requestBytes; at < end; at += CELL_BYTES) {
      core.release(wordAt(message, at + 8), wordAt(message, at + 12));
    }
    const inbox = inboxFor(requestBytes);
    if (inbox === 0) core.discard();
    else heap().set(message.subarray(0, requestBytes), inbox);
    return inbox !== 0;
  }

  /** Gives the reply's length. */
  function collect(header: number): number {
    const length = wordAt(heap(), header + 4) - CELL_BYTES;
    replyAddress = header + CELL_BYTES;
    if (length <= mailbox().length) mailbox().set(heap().subarray(replyAddress, replyAddress + length));
    return length;
  }

  function callBack(key: number, header: number): number {
    // The core may be in no state to be called, so Python, whose finalizers could call it, hears later.
    if (header === 0) return returnedKeys.push(key);
    const length = answer(key, collect(header));
    if (length < 0) throw new Error("Python keeps the exception.");
    return length;
  }

  /** Python passes a buffer of its own where the mailbox is too small. */
  const through = <T>(buffer: PyBuffer | undefined, use: (bytes: Uint8Array) => T): T =>
    buffer ? withBytes(buffer, use) : use(mailbox());

  // Pyodide destroys the proxy of an argument when the call returns, so `share` keeps a copy.
  return {
    share(buffer: PyBuffer): void {
      mailboxOwner = buffer.copy() as PyBuffer;
    },
    /** Gives the reply's length, or 0 when memory is full. */
    exchange(number: number, requestBytes: number, end: number, message?: PyBuffer): number {
      try {
        if (!through(message, (bytes) => post(bytes, requestBytes, end))) return 0;
        return collect(core.invoke(number, requestBytes) >>> 0);
      } catch (error) {
        // Python could catch the JsException that this becomes, and go on with a broken core.
        onTrap(error);
        throw error;
      }
    },
    answer_with(dispatcher: PyCallable): void {
      answer = dispatcher.copy() as PyCallable;
    },
    lend: (key: number): void => core.lend((header) => callBack(key, header), key),
    returned_key: (): number | undefined => returnedKeys.pop(),
    post: (size: number, result: PyBuffer): boolean => withBytes(result, (bytes) => post(bytes, size, size)),
    hosted: (index: number): string => JSON.stringify(core.hosted(index)),
    stage(size: number, data?: PyBuffer): boolean {
      const address = core.stage(size) >>> 0;
      if (address !== 0) through(data, (bytes) => heap().set(bytes.subarray(0, size), address));
      return address !== 0;
    },
    discard: (): void => core.discard(),
    copy_reply: (destination: PyBuffer) =>
      withBytes(destination, (bytes) =>
        bytes.set(heap().subarray(replyAddress, replyAddress + bytes.length)),
      ),
    copy_out: (address: number, size: number, destination?: PyBuffer) =>
      through(destination, (bytes) => bytes.set(heap().subarray(address, address + size))),
  };
}
