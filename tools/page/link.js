import { deflateSync } from "node:zlib";

/** A link's fragment, made as docs/document-format.md says and with none of the page's code. */
export const fragmentOf = (document) =>
  `#doc=${deflateSync(JSON.stringify({ tensorpad: 1, ...document })).toString("base64url")}`;
