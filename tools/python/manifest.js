// The bundles: what Python loads only when a cell calls for it. docs/python-packages.md describes each field.
import { wasmOf } from "../build/modules.js";

const wheel = (pin, sha256, platform) => ({ pin, sha256, platform });

export const BUNDLES = {
  keras: {
    title: "Keras",
    imports: ["keras", "absl", "namex", "optree", "ml_dtypes"],
    words: ["keras", "tf.optimizers", "tf.losses", "tf.metrics", "tf.initializers"],
    needs: ["packaging", "rich"],
    wheels: [
      wheel("keras==3.16.0", "f79877ec97dd8c654dd1ac35f8ed4fa28f0bd35997789ee34d16543457089f88"),
      wheel("absl-py==2.5.1", "721200f2f0e9960f2ca9dc3a2a706b201f5f75d812c158f059cbbe29eeafbdb8"),
      wheel("namex==0.1.0", "e2012a474502f1e2251267062aae3114611f07df4224b6e06334c57b0f2ce87c"),
    ],
    omitted: /^keras\/src\/backend\/(jax|torch|openvino)\//,
    standIns: {
      optree: "standins.keras.trees",
      "optree.utils": "standins.keras.trees",
      ml_dtypes: "standins.keras.dtypes",
    },
    wrappers: { keras: "standins.keras.wrappers" },
  },
  rich: {
    title: "rich",
    imports: ["rich"],
    wheels: [wheel("rich==15.0.0", "33bd4ef74232fb73fe9279a257718407f169c09b78a87ad3d296f548e27de0bb")],
    compiled: /^rich\/[^/]*$/,
  },
  // rich imports these only to show Markdown and source code.
  markup: {
    title: "Pygments and markdown-it",
    imports: ["pygments", "markdown_it", "mdurl"],
    wheels: [
      wheel("pygments==2.21.1", "25abec17e464ad42ce80606a0f2f9d9097c59868e168ec41f28620c1d74f15e6"),
      wheel("markdown-it-py==4.4.0", "54aabf22be5c222fb6267aa11bed4c616658c7cee1ba0dc9bd87a1e3258395ad"),
      wheel("mdurl==0.1.2", "84008a41e51615a49fc9966191ff91509e3c40b939176e643fd50a5c2196b8f8"),
    ],
    compiled: /^$/,
  },
  codecs: {
    title: "the image codecs",
    words: ["decode_image", "decode_png", "decode_jpeg", "decode_gif", "encode_png"],
    files: { "module.wasm": wasmOf("codecs") },
  },
  regex: {
    title: "the regular expressions",
    words: ["regex_replace", "regex_full_match", "TextVectorization"],
    files: { "module.wasm": wasmOf("regex") },
  },
  packaging: {
    title: "packaging",
    imports: ["packaging"],
    wheels: [wheel("packaging==26.4", "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2")],
    compiled: /^packaging\/(__init__|version|_structures)\.py/,
  },
};
