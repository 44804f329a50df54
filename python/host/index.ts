// What a worker needs to run our Python on a core.
export { instantiate } from "../../js/wire/index.js";
export { install } from "./install.js";
