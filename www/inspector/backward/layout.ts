// Where the nodes of a backward pass stand, in rem.

export const NODE = { width: 11, height: 4.6 };
const GAP = { x: 0.8, y: 1.7 };

export interface Place {
  layer: number;
  column: number;
}

/** An op lies one layer below its lowest input, and a tensor with no inputs just above its first use. */
export function arrange(nodes: { inputs: number[] }[]): Place[] {
  const layers: number[] = [];
  for (const { inputs } of nodes) layers.push(Math.max(-1, ...inputs.map((input) => layers[input])) + 1);
  const usersOf = (at: number): number[] =>
    nodes.flatMap(({ inputs }, user) => (inputs.includes(at) ? user : []));
  for (const [at, { inputs }] of nodes.entries()) {
    const users = usersOf(at);
    if (inputs.length === 0 && users.length > 0)
      layers[at] = Math.min(...users.map((user) => layers[user])) - 1;
  }

  // The ops take their places first, so that a chain of them runs straight down.
  const order = [...nodes.keys()].sort(
    (a, b) => layers[a] - layers[b] || nodes[b].inputs.length - nodes[a].inputs.length,
  );
  const places: Place[] = [];
  for (const at of order) {
    const above = nodes[at].inputs.map((input) => places[input].column);
    const isTaken = (column: number): boolean =>
      places.some((it) => it.layer === layers[at] && it.column === column);
    let column = above.length ? Math.min(...above) : 0;
    while (isTaken(column)) column++;
    places[at] = { layer: layers[at], column };
  }
  return places;
}

/** Room on the left for the edges that skip a layer. */
const MARGIN = 1.2;

export const left = ({ column }: Place): number => MARGIN + column * (NODE.width + GAP.x);
export const top = ({ layer }: Place): number => layer * (NODE.height + GAP.y);

/** From an op up to one of its inputs, with the arrow at the end that `backward` says. */
export function edge(input: Place, op: Place, backward: boolean): string {
  const [y1, y2] = [top(input) + NODE.height, top(op)];
  const skips = op.layer - input.layer > 1;
  const [x1, x2] = [input, op].map((place) => left(place) + (skips ? 1.5 : NODE.width / 2));
  // It runs down the gap between two columns, so as not to hide behind a node.
  const lane = left(input) - GAP.x / 2;
  const curve = (xa: number, ya: number, xb: number): string =>
    `C${xa} ${ya + GAP.y * 0.7} ${xb} ${ya + GAP.y * 0.3} ${xb} ${ya + GAP.y}`;
  const line = skips
    ? `${curve(x1, y1, lane)}V${y2 - GAP.y}${curve(lane, y2 - GAP.y, x2)}`
    : curve(x1, y1, x2);
  const arrow = backward ? `M${x1 - 0.3} ${y1 + 0.4}l.3 -.4l.3 .4` : `M${x2 - 0.3} ${y2 - 0.4}l.3 .4l.3 -.4`;
  return `M${x1} ${y1}${line}${arrow}`;
}
