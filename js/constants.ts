// Python's constants, for programs that are ported from it. Each is the plain value that calls take.

export const float16 = "float16";
export const bfloat16 = "bfloat16";
export const float32 = "float32";
export const float64 = "float64";
export const int8 = "int8";
export const int16 = "int16";
export const int32 = "int32";
export const int64 = "int64";
export const uint8 = "uint8";
export const uint16 = "uint16";
export const uint32 = "uint32";
export const uint64 = "uint64";
export const complex64 = "complex64";
export const complex128 = "complex128";
export const bool = "bool";
export const string = "string";
export const qint8 = "qint8";
export const qint16 = "qint16";
export const qint32 = "qint32";
export const quint8 = "quint8";
export const quint16 = "quint16";
export const resource = "resource";

/** A new axis of length 1, in `at`. */
export const newaxis = null;

/** For `variableScope`'s `reuse`: find a variable, or else make it. */
export const AUTO_REUSE = "AUTO_REUSE";

export const UnconnectedGradients = { NONE: "none", ZERO: "zero" } as const;

export const VariableSynchronization = {
  AUTO: "AUTO",
  NONE: "NONE",
  ON_WRITE: "ON_WRITE",
  ON_READ: "ON_READ",
} as const;

export const VariableAggregation = {
  NONE: "NONE",
  SUM: "SUM",
  MEAN: "MEAN",
  ONLY_FIRST_REPLICA: "ONLY_FIRST_REPLICA",
} as const;
