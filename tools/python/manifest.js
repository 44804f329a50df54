// The bundles: what Python loads only when a cell calls for it. docs/python-packages.md describes each field.

const wheel = (pin, sha256, platform) => ({ pin, sha256, platform });

export const BUNDLES = {
  packaging: {
    title: "packaging",
    imports: ["packaging"],
    wheels: [wheel("packaging==26.4", "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2")],
    compiled: /^packaging\/(__init__|version|_structures)\.py/,
  },
};
