export const MAX_FILE_BYTES = 256_000_000;
/** Text is parsed on the page's own thread, and takes many times its size in memory. */
export const MAX_TEXT_BYTES = 20_000_000;
export const MAX_PIXELS = 50_000_000;
