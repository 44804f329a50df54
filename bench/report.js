// Turns a run's measurements into tables, as aligned text or as Markdown.
import { EARLIER, PEERS, PLAIN, PRODUCT } from "./contestants.js";

const TITLES = {
  core: "Core rows",
  general: "General rows",
  networks: "Convolution and pooling",
  classifiers: "Training with Adam",
};

function digits(value) {
  if (value >= 100) return value.toFixed(0);
  return value >= 0.0001 ? value.toPrecision(3) : value.toExponential(2);
}

const kilobytes = (bytes) => (bytes / 1000).toFixed(1);
const ratio = (value) => (Number.isFinite(value) ? value.toFixed(2) : "");

function fastestPeer(cells, statistic) {
  const timed = PEERS.filter((name) => cells[name] && !cells[name].status);
  return timed.sort((a, b) => cells[a][statistic] - cells[b][statistic])[0];
}

/** NaN when the product failed the row, or no peer has it. */
const speedUp = (cells, statistic, name = PRODUCT) =>
  cells[fastestPeer(cells, statistic)]?.[statistic] / cells[name][statistic];

function aligned(title, lines) {
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const pad = (text, column) => (column === 0 ? text.padEnd(widths[0]) : text.padStart(widths[column]));
  return [title, ...lines.map((line) => line.map(pad).join("  "))].join("\n");
}

function markdown(title, [header, ...lines]) {
  const rule = header.map((_, column) => (column === 0 ? "---" : "--:"));
  return [`### ${title}`, "", ...[header, rule, ...lines].map((line) => `| ${line.join(" | ")} |`)].join(
    "\n",
  );
}

function startupLines(startup) {
  return [
    ["library", "JS kB", "wasm kB", "total kB", "cold ms, min", "median"],
    ...Object.entries(startup).map(([name, { info, js, wasm, min, median }]) => [
      info ? `${name} (${info})` : name,
      ...[js, wasm, js + wasm].map(kilobytes),
      ...[min, median].map(digits),
    ]),
  ];
}

const contestantsIn = (results) => Object.keys(Object.values(results)[0]);

function rowLines(results, statistic) {
  const names = contestantsIn(results);
  return [
    ["row", ...names, "fastest peer", `peer / ${PRODUCT}`, `${PRODUCT} / copy`],
    ...Object.entries(results).map(([row, cells]) => [
      row,
      ...names.map((name) => cells[name].status ?? digits(cells[name][statistic])),
      fastestPeer(cells, statistic) ?? "none",
      ratio(speedUp(cells, statistic)),
      ratio(cells[PRODUCT][statistic] / cells.copy[statistic]),
    ]),
  ];
}

function summary(results) {
  const compared = Object.entries(results).filter(([, cells]) => fastestPeer(cells, "min"));
  const meanOf = (name) => {
    const total = compared.reduce((sum, [, cells]) => sum + Math.log(speedUp(cells, "min", name)), 0);
    return ratio(Math.exp(total / compared.length));
  };
  const others = contestantsIn(results)
    .filter((name) => [PLAIN, EARLIER].includes(name))
    .map((name) => ` For ${name} it is ${meanOf(name)}.`);
  const losses = compared
    .filter(([, cells]) => speedUp(cells, "min") < 1)
    .map(([row, cells]) => `${row} (${ratio(speedUp(cells, "min"))})`);
  const headline = `Geometric mean of fastest peer / ${PRODUCT} over ${compared.length} rows: ${meanOf(PRODUCT)}.`;
  return `${headline}${others.join("")}\nRows below 1: ${losses.join(", ") || "none"}.`;
}

function scalingLines(scaling) {
  return [
    ["row", "ms", "ms at 10×", "time ratio", "a copy's ratio", "peak MB", "peak MB at 10×", "memory ratio"],
    ...Object.entries(scaling).map(([row, [small, large]]) => [
      row,
      ...[small, large].map((cell) => cell.status ?? digits(cell.min)),
      ratio(large.min / small.min),
      ratio(large.copyMin / small.copyMin),
      ...[small, large].map((cell) => digits(cell.bytes / 1e6)),
      ratio(large.bytes / small.bytes),
    ]),
  ];
}

/** Every wrong result and every error, a peer's too. */
function faults({ core, general, networks, classifiers, scaling }) {
  const rows = Object.entries({ ...core, ...general, ...networks, ...classifiers }).flatMap(([row, cells]) =>
    Object.entries(cells).map(([name, cell]) => ({ row, name, ...cell })),
  );
  const scaled = Object.entries(scaling).flatMap(([row, cells]) =>
    cells.map((cell) => ({ row, name: PRODUCT, ...cell })),
  );
  return [...rows, ...scaled].filter(({ why }) => why);
}

/** The report, and whether the product got every row right. Markdown leaves out the medians. */
export function report(run, isMarkdown) {
  const table = isMarkdown ? markdown : aligned;
  const parts = [
    `Chromium ${run.browser} on ${run.processor}, ${run.isolated ? "" : "not "}cross-origin isolated.`,
    table("Download (gzipped) and cold start", startupLines(run.startup)),
  ];
  for (const [group, title] of Object.entries(TITLES)) {
    if (Object.keys(run[group]).length === 0) continue;
    for (const statistic of isMarkdown ? ["min"] : ["median", "min"]) {
      parts.push(table(`${title}: ms per call, ${statistic} of the rounds`, rowLines(run[group], statistic)));
    }
    parts.push(summary(run[group]));
  }
  if (Object.keys(run.scaling).length > 0) parts.push(table("Ten times the size", scalingLines(run.scaling)));
  const found = faults(run);
  parts.push(...found.map(({ status, name, row, why }) => `${status} ${name}, ${row}: ${why}`));
  return {
    text: parts.join("\n\n"),
    isComplete: found.every(({ name }) => ![PRODUCT, PLAIN].includes(name)),
  };
}
