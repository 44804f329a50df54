// A frame starts the worker, so its arrays arrive with that frame's constructors, and `instanceof` denies them.
import * as v from "valibot";

const arrayOf = (name: string) =>
  v.custom<Uint8Array<ArrayBuffer>>(
    (value) => ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag) === name,
  );

export const bytes = v.pipe(
  arrayOf("Uint8Array"),
  v.transform(({ buffer, byteOffset, length }) => new Uint8Array(buffer, byteOffset, length)),
);

export const doubles = v.pipe(
  arrayOf("Float64Array"),
  v.transform(({ buffer, byteOffset, length }) => new Float64Array(buffer, byteOffset, length)),
);
