/** What is wrong with a result, or undefined if nothing is. */
export function fault(row, values, shape, inputData) {
  // One library hands float16 over as raw bits.
  const got =
    values instanceof Uint16Array
      ? new Float16Array(values.buffer, values.byteOffset, values.length)
      : values;
  if (!row.types.includes(got.constructor.name))
    return `result is ${got.constructor.name}, not ${row.types[0]}`;
  if (got.length !== row.size) return `${got.length} elements, not ${row.size}`;
  if (row.shape && `${[...shape]}` !== `${row.shape}`) return `shape ${shape}, not ${row.shape}`;
  if (row.accept) return row.accept(got) ? undefined : "wrong distribution";
  for (let i = 0; i < row.size; i += row.stride) {
    const want = row.want(i, ...inputData);
    const isClose = Math.abs(Number(got[i]) - want) <= row.tol * Math.max(1, Math.abs(want));
    if (!isClose) return `[${i}] is ${got[i]}, not ${want}`;
  }
}
