// serve.js resolves the package to the checkout that `--earlier` names.
export { default } from "./tensorpad.js";
