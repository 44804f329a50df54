// Casts all of a list's tensors at once, for `concat`, `stack` and `add_n`, where one cast may not be enough.
import type { CellError, Culprit } from "./python/protocol";

type Argument = Culprit["arguments"][number];

export interface ListCast {
  label: string;
  code: string;
  /** The call as it would be after the casts, for the trial. */
  after: Culprit;
}

const LIST = /^(values|inputs)$/;
const ITEM = /^(values|inputs)\[/;
/** How many of the op's inputs follow the list. */
const OTHER_INPUTS: Record<string, number> = { ConcatV2: 1, Pack: 0, AddN: 0 };

/** For a list that is written out. The later items come first, so that the earlier keep their places. */
function withEachCast(items: Argument[], dtype: string): string {
  return items.reduceRight(
    (code, { place: [before, item] }) =>
      `${before}tf.cast(${item}, tf.${dtype})${code.slice(before.length + item.length)}`,
    items[0].place.join(""),
  );
}

/** Toward the list's float, which loses least. */
export function listCast(
  { fault, op, operands }: CellError["failure"],
  culprit: Culprit,
): ListCast | undefined {
  if (fault?.kind !== "dtype_mismatch" || !op || !Object.hasOwn(OTHER_INPUTS, op) || !operands) return;
  const tensors = operands.slice(0, operands.length - OTHER_INPUTS[op]);
  const dtypes = tensors.map(({ dtype }) => dtype);
  const wanted = ["float64", "float32", "float16", "int64", "int32"].find((it) => dtypes.includes(it));
  if (!wanted || dtypes.some((it) => it.startsWith("complex"))) return;
  const label = `Cast the list's tensors to ${wanted}`;
  const asCast = (item: Argument): Argument => ({
    ...item,
    tensor: item.tensor && { ...item.tensor, dtype: wanted },
  });

  const list = culprit.arguments.find(({ parameter }) => LIST.test(parameter));
  if (list) {
    const [before, text, after] = list.place;
    const items = tensors.map((tensor, at) =>
      asCast({ parameter: `${list.parameter}[${at}]`, place: ["", `${text}[${at}]`, ""], tensor }),
    );
    const source = /\s(if|else)\s/.test(text) ? `(${text})` : text;
    return {
      label,
      code: `${before}[tf.cast(part, tf.${wanted}) for part in ${source}]${after}`,
      after: { ...culprit, arguments: culprit.arguments.flatMap((it) => (it === list ? items : it)) },
    };
  }
  const odd = culprit.arguments.filter(
    ({ parameter, tensor }) => ITEM.test(parameter) && tensor && tensor.dtype !== wanted,
  );
  if (odd.length < 2) return;
  return {
    label,
    code: withEachCast(odd, wanted),
    after: { ...culprit, arguments: culprit.arguments.map((it) => (odd.includes(it) ? asCast(it) : it)) },
  };
}
