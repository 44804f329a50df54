// The axes of a convolution's and a pooling's tensors, by name.
import { counted, listed } from "../common/words";
import type { Circumstances, Fault } from "./failure";

/** The rank of the tensors that this function takes, if it slides a window and the fault is in their shapes. */
export function slidingRank(action = "", fault?: Fault | null): number | undefined {
  if (!/(conv[12]d|convolution|pool([12]d)?)$/.test(action)) return undefined;
  // A sequence is first made an image, and that is where one of too few axes fails.
  if (fault?.kind === "axis") return action.endsWith("1d") ? 3 : undefined;
  const rank =
    fault?.kind === "dimension"
      ? fault.right?.length
      : fault?.kind === "required_rank" && (fault.most ?? fault.least);
  return rank === 3 || rank === 4 ? rank : undefined;
}

/** For the input, and for the filter. */
export function axisNames(rank: number): [string[], string[]] {
  const spatial = ["height", "width"].slice(4 - rank);
  return [
    ["batch", ...spatial, "channels"],
    [...spatial, "channels", "filters"],
  ];
}

export function explainSliding(
  fault: Fault | null | undefined,
  { action, labels }: Circumstances,
): string | undefined {
  const rank = slidingRank(action, fault);
  if (!rank) return undefined;
  const [input, filter] = axisNames(rank);
  if (fault?.kind === "required_rank" || fault?.kind === "axis") {
    const wanted = action?.includes("pool")
      ? `A pooling's input has the axes ${listed(input)}`
      : `A convolution's input has the axes ${listed(input)}, and its filter has ${listed(filter)}`;
    const given = `${labels ? `\`${labels[0]}\`` : "This tensor"} has ${counted(fault.shape?.length ?? 0, "axis", "axes")}`;
    return `${wanted}. ${given}, and even a single example or channel needs an axis, of size 1.`;
  }
  if (fault?.kind !== "dimension") return undefined;
  const [images, filters] = labels?.map((name) => `\`${name}\``) ?? ["the input", "the filter"];
  const [channels, depth] = [fault.left?.[fault.leftAxis] ?? 0, fault.right?.[fault.rightAxis] ?? 0];
  return `A filter has weights for each channel of its input, but ${images} has ${counted(channels, "channel")} and ${filters} is made for ${depth}.`;
}
