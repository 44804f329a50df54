// Calls each target many times, and announces each call first, so that a hang can be named.
import assert from "node:assert/strict";
import { inspect, types } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import {
  camelCase,
  isClass,
  isMember,
  memberName,
  ownerOf,
  ownParameters,
} from "../../../tools/generate/names.js";
import { tf } from "../helpers.js";
import { createArguments } from "./arguments.js";

// Deep enough to get from a trap, through Rust's panic machinery, to its cause.
Error.stackTraceLimit = 24;

const { entries, seed, callsEach } = workerData;
const foreign = new tf.Graph().asDefault(() => tf.constant(1));

const isTensor = (value) => !types.isProxy(value) && value instanceof tf.Tensor;
const layoutOf = (tensor) => `<${tensor.constructor.name} ${tensor.dtype} [${tensor.shape}]>`;

function show(value, depth = 0) {
  try {
    if (value instanceof tf.Tensor || value instanceof tf.Variable) return layoutOf(value);
    if (depth > 2) return "...";
    if (Array.isArray(value)) return `[${value.slice(0, 12).map((item) => show(item, depth + 1))}]`;
    if (value?.constructor !== Object) return inspect(value, { maxStringLength: 40, depth: 0 });
    return `{${Object.entries(value).map(([key, item]) => `${key}: ${show(item, depth)}`)}}`;
  } catch {
    return "<unreadable>";
  }
}

function drawArguments(entry, draw) {
  const parameters = ownParameters(entry);
  const value = (kind) => (draw.below(parameters.length + 2) === 0 ? draw.hostile() : draw.plausible(kind));
  const args = [];
  const options = {};
  for (const [position, { name, kind, default: fallback, variadic, keyword_only }] of parameters.entries()) {
    const mayFollow = args.length === position && !keyword_only;
    if (variadic) args.push(value("tensor"), value("tensor"));
    else if (fallback === null || (mayFollow && draw.below(6) === 0))
      args.push(value(name === "loss" ? name : kind));
    else if (draw.below(name === "name" ? 12 : 3) === 0) options[camelCase(name)] = value(kind);
  }
  if (draw.below(40) === 0)
    args.splice(-1, 1, ...(draw.below(2) === 0 ? [] : [draw.hostile(), draw.hostile()]));
  if (Object.keys(options).length > 0) args.push(options);
  return entry.returns === "Scope" ? [...args, () => tf.constant(1)] : args;
}

function perform(entry, self, args) {
  if (entry.form === "property") return self[memberName(entry.name)];
  if (isMember(entry)) return self[memberName(entry.name)](...args);
  const target = camelCase(entry.name)
    .split(".")
    .reduce((namespace, part) => namespace[part], tf);
  return isClass(entry) ? new target(...args) : target(...args);
}

/** Printing, reading, running and differentiating a result must be as safe as making it. */
function use(result, tape, variables) {
  const tensors = [result].flat().filter(isTensor).slice(0, 3);
  for (const tensor of tensors) {
    String(tensor);
    if (tape) {
      tensor.data();
      tensor.toArray();
      tape.gradient(tensor, variables);
    } else new tf.Session().run(tensor);
  }
  // An InteractiveSession would stay the default.
  if (result instanceof tf.Session) result.close();
}

/** Whether `body` ran to its end. Any error but Tensorpad's own, such as a trap, passes through. */
function succeeds(body) {
  try {
    body();
    return true;
  } catch (error) {
    assert.doesNotMatch(error.message, /has no function/);
    if (error instanceof tf.TensorpadError) return false;
    throw error;
  }
}

function callOnce(entry, draw) {
  draw.startCall();
  let self;
  let args;
  const drawn = succeeds(() => {
    if (isMember(entry))
      self =
        entry.form === "static"
          ? (tf[ownerOf(entry)] ?? tf.random[ownerOf(entry)])
          : draw.plausible(ownerOf(entry));
    args = drawArguments(entry, draw);
  });
  if (!drawn) return;
  const tape = tf.executingEagerly() && new tf.GradientTape();
  parentPort.postMessage({
    call: `${tape ? "eager" : "graph"} ${self ? show(self) : ""} ${entry.name}(${show(args)})`,
  });

  // As in TensorFlow, a graph keeps the constants that a failing call had added, so its bytes may grow.
  const held = () => (tape ? tf.memory() : { ...tf.memory(), bytes: undefined });
  const state = () => [held(), tf.executingEagerly(), draw.variables.map(String)];
  const before = state();
  let result;
  function call() {
    result = perform(entry, self, args);
    // A callback's result comes back as it was drawn.
    if (entry.parameters[0]?.kind === "callback") result = null;
  }
  function callWatched() {
    for (const arg of args) if (isTensor(arg)) succeeds(() => tape.watch(arg));
    call();
  }
  if (succeeds(tape ? () => tape.record(callWatched) : call)) {
    succeeds(() => use(result, tape, [...args.filter(isTensor), ...draw.variables]));
    return;
  }
  // The tape holds what the call had computed before it failed.
  tf.dispose(tape);
  assert.deepEqual(state(), before, "a failing call changed the state");
}

for (const entry of entries) {
  parentPort.postMessage({ started: entry.name });
  const draw = createArguments(
    tf,
    [...entry.name].reduce((hash, c) => (hash * 31 + c.codePointAt(0)) >>> 0, seed),
    foreign,
  );
  for (let call = 0; call < callsEach; call++) {
    const once = () => tf.tidy(() => callOnce(entry, draw));
    if (call % 3 === 2) new tf.Graph().asDefault(once);
    else once();
  }
}
