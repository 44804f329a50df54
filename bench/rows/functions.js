// Element-wise functions of float32, beside the core rows' exp and tanh.
import { f32, N, noise } from "./data.js";

const signed = f32([N]);
const positive = noise([N], 2, Float32Array, (u) => 8 * u + 0.01);

const applying = (name, reference, ...inputs) => ({
  inputs,
  run: (t, a, b) => (b ? t[name](a, b) : t[name](a)),
  want: (i, a, b) => reference(a[i], b?.[i]),
  tol: 1e-4,
  traffic: 4 * (inputs.length + 1),
});

export const functions = {
  log: applying("log", Math.log, positive),
  log1p: applying("log1p", Math.log1p, positive),
  expm1: applying("expm1", Math.expm1, signed),
  pow: applying("pow", Math.pow, positive, signed),
  sigmoid: applying("sigmoid", (x) => 1 / (1 + Math.exp(-x)), signed),
  softplus: applying("softplus", (x) => Math.log1p(Math.exp(x)), signed),
  sin: applying("sin", Math.sin, signed),
  atan: applying("atan", Math.atan, signed),
};
