// The texts of a new step's fields that depend on its input. The fixed ones are in the functions' declarations.
import { type PartialShape, shapeText } from "../../common/words";
import type { Step } from "../../document/format";
import { actionOf, isFed } from "../../engine/catalog";
import type { Output } from "../../engine/results";
import { isFull, knownProduct, shapesThatFit } from "../../errors/explain";

const MOST_SAMPLE_VALUES = 120;

type Starter = (input: Output | undefined) => Record<string, string>;

/** Counts up from 1 in this shape, taking 2 for an unknown size. Null when that would be too long to read. */
export function sampleValues(shape: PartialShape = [2], dtype = "float32"): string | null {
  const sizes = (shape ?? [2]).map((size) => size ?? 2);
  if (knownProduct(sizes) > MOST_SAMPLE_VALUES || sizes.some((size) => size > MOST_SAMPLE_VALUES))
    return null;
  let count = 0;
  const cell = (): string =>
    dtype === "bool" ? ["True", "False"][count++ % 2] : dtype === "string" ? `"${++count}"` : `${++count}`;
  const nest = (axis: number): string =>
    axis === sizes.length
      ? cell()
      : `[${Array.from({ length: sizes[axis] }, () => nest(axis + 1)).join(", ")}]`;
  return nest(0);
}

function otherShape(shape?: PartialShape): string {
  if (!shape || !isFull(shape)) return "[-1]";
  return shapeText(
    shapesThatFit(knownProduct(shape), null).findLast(
      (it) => it.length > 1 && String(it) !== String(shape),
    ) ?? [-1],
  );
}

const withValue: Starter = (input) => {
  const value = sampleValues(input?.shape, input?.dtype) ?? input?.name ?? "";
  return { value, delta: value };
};
const ownShape: Starter = (input) => ({ shape: shapeText(input?.shape ?? null) });
/** Changes the first cell. */
const scattering: Starter = (input) => ({
  indices: `[[${input?.shape?.map(() => 0).join(", ")}]]`,
  updates: sampleValues([1], input?.dtype) ?? "",
});

function filtering(input: Output | undefined): Record<string, string> {
  const filters = input && sampleValues([2, 2, input.shape?.[3] ?? 1, 1])?.replace(/\d+/g, "$&.0");
  return filters ? { filters, filter: filters } : {};
}

/** By the last part of the function's name. */
const STARTERS: Record<string, Starter | undefined> = {
  cast: (input) => ({ dtype: input?.dtype?.includes("float") ? "int32" : "float32" }),
  reshape: (input) => ({ shape: otherShape(input?.shape) }),
  set_shape: ownShape,
  ensure_shape: ownShape,
  placeholder_with_default: ownShape,
  broadcast_to: (input) => ({ shape: shapeText([2, ...(input?.shape ?? []).map((size) => size ?? 1)]) }),
  convert_image_dtype: (input) => ({ dtype: input?.dtype?.includes("float") ? "uint8" : "float32" }),
  random_crop: (input) => ({
    size: shapeText(
      (input?.shape ?? []).map((size, axis, all) =>
        axis === all.length - 2 ? Math.ceil((size ?? 1) / 2) : (size ?? 1),
      ),
    ),
  }),
  pad_to_bounding_box: (input) => ({
    target_height: `${(input?.shape?.at(-3) ?? 4) + 2}`,
    target_width: `${(input?.shape?.at(-2) ?? 4) + 2}`,
  }),
  conv2d: filtering,
  depthwise_conv2d: filtering,
  assign: withValue,
  assign_add: withValue,
  assign_sub: withValue,
};

export const starterFor = (op: string): Starter | undefined =>
  /scatter_nd_/.test(op) ? scattering : STARTERS[actionOf(op).replace("stateless_", "")];

/** For a required parameter whose declaration gives no start. */
export const BY_KIND: Record<string, string | undefined> = {
  shape: "[2, 3]",
  partial_shape: "[None, 3]",
  indices: "[0]",
  int: "0",
  ints: "0",
  float: "1.0",
  bool: "False",
  dtype: "float32",
  text: "name",
};

export function feedsOf(steps: Step[]): string {
  const fed = steps.filter(isFed);
  return fed.length ? `{${fed.map((step) => `${step.name}: ${step.feed}`).join(", ")}}` : "";
}
