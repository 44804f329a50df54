// The core's limits, for the page's threads that have no core. tools/page/limits.js writes this file.
export const MAX_RANK = 254;

export const INTEGER_RANGES: Record<string, [min: bigint, max: bigint]> = {
  int8: [-128n, 127n],
  int16: [-32768n, 32767n],
  int32: [-2147483648n, 2147483647n],
  int64: [-9223372036854775808n, 9223372036854775807n],
  uint8: [0n, 255n],
  uint16: [0n, 65535n],
  uint32: [0n, 4294967295n],
  uint64: [0n, 18446744073709551615n],
  qint8: [-128n, 127n],
  quint8: [0n, 255n],
  qint16: [-32768n, 32767n],
  quint16: [0n, 65535n],
  qint32: [-2147483648n, 2147483647n],
};
