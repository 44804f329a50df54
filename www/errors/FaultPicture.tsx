import type { JSX } from "preact";
import { counted, type PartialShape } from "../common/words";
import { axisClass, Shape } from "../ui/Shape";
import { isFull, knownProduct } from "./explain";
import type { Circumstances, Failure, Fault } from "./failure";
import { explainPartition } from "./partitions";
import { axisNames, slidingRank } from "./sliding";

interface Row {
  label: string;
  shape: PartialShape;
  /** The axes at fault. One before the first or past the last draws a gap where an axis is missing. */
  marked: number[];
  /** Empty places before the first axis. */
  indent?: number;
  remark?: string;
  unknown?: string;
  /** What its axes stand for, where the function says. */
  names?: string[];
}

const rankOf = (shape: PartialShape): number => shape?.length ?? 0;
const between = (start: number, end: number): number[] =>
  Array.from({ length: Math.max(0, end - start) }, (_, offset) => start + offset);

/** One shape is the other's end and not its start, as an example is that lacks the batch's axis. */
function lacksFirstAxes(left: PartialShape, right: PartialShape): boolean {
  const [short, long] = [left ?? [], right ?? []].sort((a, b) => a.length - b.length);
  const isAt = (start: number): boolean => short.every((size, axis) => size === long[start + axis]);
  return isAt(long.length - short.length) && !isAt(0);
}

function rowsOf(fault: Fault, [first, second]: [string, string]): Row[] {
  switch (fault.kind) {
    case "dimension":
    case "broadcast": {
      // The two sizes at fault stand one above the other.
      const shift = fault.leftAxis - fault.rightAxis;
      return [
        { label: first, shape: fault.left, marked: [fault.leftAxis], indent: Math.max(0, -shift) },
        { label: second, shape: fault.right, marked: [fault.rightAxis], indent: Math.max(0, shift) },
      ];
    }
    case "rank": {
      const ranks = [rankOf(fault.left), rankOf(fault.right)];
      const [least, most] = [Math.min(...ranks), Math.max(...ranks)];
      const lacking = lacksFirstAxes(fault.left, fault.right) ? most - least : 0;
      return [fault.left, fault.right].map((shape, at) => {
        const indent = ranks[at] === least ? lacking : 0;
        const marked = lacking ? between(-indent, lacking - indent) : between(least, most);
        return { label: [first, second][at], shape, marked, indent, remark: `rank ${ranks[at]}` };
      });
    }
    case "element_count": {
      const holds = (shape: PartialShape): string =>
        `${isFull(shape) ? "" : "a multiple of "}${counted(knownProduct(shape), "value")}`;
      return [
        { label: first, shape: fault.left, marked: [], remark: holds(fault.left) },
        {
          label: second,
          shape: fault.right,
          marked: between(0, rankOf(fault.right)),
          remark: holds(fault.right),
          unknown: "−1",
        },
      ];
    }
    case "required_rank": {
      const rank = rankOf(fault.shape);
      const marked = rank < fault.least ? between(rank, fault.least) : between(fault.most ?? rank, rank);
      return [{ label: first, shape: fault.shape, marked, remark: `rank ${rank}` }];
    }
    case "axis":
      return [
        { label: first, shape: fault.shape, marked: [rankOf(fault.shape)], remark: `no axis ${fault.axis}` },
      ];
    case "index":
      return [{ label: first, shape: fault.shape, marked: [fault.axis], remark: `no index ${fault.index}` }];
    default:
      return [];
  }
}

/** A convolution's and a pooling's axes have names, and a wrong rank stands above the axes that are wanted. */
function withAxisNames(rows: Row[], rank: number, action = ""): Row[] {
  const names = axisNames(rank);
  if (rows.length > 1)
    return rows.map((row, at) => (rankOf(row.shape) === rank ? { ...row, names: names[at] } : row));
  const wanted = names.slice(0, action.includes("pool") ? 1 : 2).map((axes, at) => ({
    label: ["an input", "a filter"][at],
    shape: axes.map(() => null),
    marked: [],
    names: axes,
    remark: `rank ${rank}`,
  }));
  return [...rows, ...wanted];
}

function AlignedShapes({ rows }: { rows: Row[] }): JSX.Element {
  const ends = rows.map(
    (row) => (row.indent ?? 0) + Math.max(rankOf(row.shape), ...row.marked.map((at) => at + 1)),
  );
  const places = between(0, Math.max(...ends));
  return (
    <table class="aligned" aria-label="The shapes, axis by axis">
      <tbody>
        {rows.map(({ label, shape, marked, indent = 0, remark, unknown = "?", names }, row) => (
          <tr key={row}>
            <th scope="row">{label}</th>
            {places.map((place) => {
              const axis = place - indent;
              const size = shape?.[axis];
              const atFault = marked.includes(axis);
              return (
                <td key={place}>
                  {(size !== undefined || atFault) && (
                    <span
                      class={`size ${atFault ? "at-fault" : axisClass(axis)} ${size === undefined ? "gap" : ""}`}
                    >
                      <small>{size === undefined ? "no axis" : (names?.[axis] ?? `axis ${axis}`)}</small>
                      <b>{size === undefined ? "–" : (size ?? unknown)}</b>
                      {atFault && <span class="cross" role="img" aria-label="at fault" />}
                    </span>
                  )}
                </td>
              );
            })}
            <td class="remark">{remark}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function FaultPicture({
  failure,
  action,
  labels,
  terms,
}: { failure: Failure } & Circumstances): JSX.Element | null {
  const { fault, operands } = failure;
  if (fault?.kind === "dtype_mismatch" || fault?.kind === "dtype_refused") {
    return (
      <dl class="dtypes">
        <dt>expected</dt>
        <dd>
          {(fault.kind === "dtype_mismatch" ? [fault.expected] : fault.allowed).map((dtype) => (
            <span key={dtype} class="dtype">
              {dtype}
            </span>
          ))}
        </dd>
        <dt>given</dt>
        <dd>
          <span class="dtype at-fault">✕ {fault.actual}</span>
        </dd>
      </dl>
    );
  }
  const rows = fault ? rowsOf(fault, labels ?? ["given", "against"]) : [];
  const rank = slidingRank(action, fault);
  if (rows.length > 0) return <AlignedShapes rows={rank ? withAxisNames(rows, rank, action) : rows} />;
  // The operands of the assertion that fails are none of the user's.
  if (fault || !operands?.length || explainPartition(failure.message, action)) return null;
  return (
    <dl class="dtypes">
      {operands.map(({ dtype, shape }, index) => [
        <dt key={`name ${index}`}>
          {terms?.length === operands.length ? terms[index].name : `input ${index}`}
        </dt>,
        <dd key={index}>
          <span class="dtype">{dtype}</span> <Shape shape={shape} />
        </dd>,
      ])}
    </dl>
  );
}
