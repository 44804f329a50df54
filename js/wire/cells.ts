// The numbers of docs/boundary.md that JavaScript uses.

export const CELL_BYTES = 16;
export const CELL_WORDS = 4;

export const OMITTED = 0;
export const NONE = 1;
export const BOOL = 2;
export const INT = 3;
export const FLOAT = 4;
export const NUMBER = 5;
export const COMPLEX = 6;
export const TEXT = 7;
export const BYTES = 8;
export const LIST = 9;
export const TUPLE = 10;
export const DICT = 11;
export const ARRAY = 12;
export const DTYPE = 13;
export const SHAPE = 14;
export const FOREIGN = 17;
export const SOURCE = 18;
export const KEYWORDS = 19;
export const ERROR = 20;
export const RECORD = 21;
export const SUBSCRIPT = 22;
export const CALLABLE = 23;
export const HOST = 24;

/** What the wide half of an `INT` holds. */
export const SIGNED = 0;
export const UNSIGNED = 1;
export const APPROXIMATE = 2;
/** An int64 that stays one, however small it is. */
export const BIGINT = 3;

/** Where an `ARRAY` came from. */
export const NUMPY_ARRAY = 0;
export const TYPED_ARRAY = 2;
export const NEST_OF_NUMBERS = 3;

/** The first of the objects' tags. `core.classes` tells the others. */
export const EAGER_TENSOR = 32;

export const cellsFor = (bytes: number): number => Math.ceil(bytes / CELL_BYTES);
