import { InputError } from "../common/problems";
import { grouped } from "../common/words";

export const MAX_FILE_BYTES = 256_000_000;
/** Text takes many times its size in memory while it is parsed. */
export const MAX_TEXT_BYTES = 20_000_000;
export const MAX_PIXELS = 50_000_000;

export const tooManyPixels = (): InputError =>
  new InputError(`It has more than ${grouped(MAX_PIXELS)} pixels.`);
