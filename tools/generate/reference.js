// docs/reference.md, from the API table.
import { camelCase, isClass, isInJavaScript, isMember, memberName, ownerOf, ownParameters } from "./names.js";

const INTRODUCTION = `# Reference

Everything that Tensorpad offers, with TensorFlow's names and arguments. JavaScript spells the arguments in
camelCase too, and takes the optional ones in a trailing object; [the package](package.md) has the rest.
\`npm run reference\` writes this page from the core's API table.
`;

function pythonSignature(entry) {
  if (entry.form === "property") return entry.name;
  const parameters = ownParameters(entry);
  const shown = parameters.map(({ name, variadic, default: value }) => {
    if (variadic) return `*${name}`;
    return value === null ? name : `${name}=${value}`;
  });
  const firstKeyword = parameters.findIndex((parameter) => parameter.keyword_only);
  if (firstKeyword >= 0 && !parameters.some((parameter) => parameter.variadic))
    shown.splice(firstKeyword, 0, "*");
  return `${entry.name}(${shown.join(", ")})`;
}

function javaScriptName(entry) {
  if (!isInJavaScript(entry)) return "Python only";
  if (isMember(entry)) return `\`${ownerOf(entry)}.${memberName(entry.name)}\``;
  return `\`${isClass(entry) ? "new " : ""}${camelCase(entry.name)}\``;
}

function row(entry) {
  const aliases = entry.aliases.length
    ? ` Also ${entry.aliases.map((name) => `\`${name}\``).join(", ")}.`
    : "";
  const cells = [`\`${pythonSignature(entry)}\``, javaScriptName(entry), entry.summary + aliases];
  return `| ${cells.map((text) => text.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function referencePage(table) {
  const entries = table.filter((entry) => entry.form !== "internal");
  const sections = [...new Set(entries.map((entry) => entry.family))].map((family) => {
    const rows = entries.filter((entry) => entry.family === family).map(row);
    const title = family[0].toUpperCase() + family.slice(1);
    return [`## ${title}`, "", "| Python | JavaScript | does |", "|---|---|---|", ...rows, ""].join("\n");
  });
  return [INTRODUCTION, ...sections].join("\n");
}
