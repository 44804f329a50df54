// docs/reference.md, from the API table.
import { camelCase, isClass, isInJavaScript, isMember, memberName, ownerOf, ownParameters } from "./names.js";

const INTRODUCTION = `# Reference

This page lists everything that Tensorpad offers, with TensorFlow's names and arguments. In an example, a comment
gives the value of its line as plain lists and numbers. The tests run every example, in Python and in JavaScript.

JavaScript spells the arguments in camelCase too, and takes the optional ones in a trailing object;
[the package](package.md) has the rest. \`npm run reference\` writes this page from the core's declarations.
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

const code = (text) => `\`${text}\``;

function inJavaScript(entry) {
  if (!isInJavaScript(entry)) return "Only Python has it.";
  const name = isMember(entry) ? `${ownerOf(entry)}.${memberName(entry.name)}` : camelCase(entry.name);
  return name === entry.name && !isClass(entry)
    ? ""
    : `In JavaScript it is ${code((isClass(entry) ? "new " : "") + name)}.`;
}

function section(entry) {
  const aliases = entry.aliases.length > 0 && `It is also called ${entry.aliases.map(code).join(", ")}.`;
  const sentences = [entry.summary, aliases, inJavaScript(entry)].filter(Boolean).join(" ");
  return `### ${entry.name}\n\n${code(pythonSignature(entry))}\n\n${sentences}\n\n\`\`\`python\n${entry.example}\n\`\`\`\n`;
}

export function referencePage(table) {
  const entries = table.filter((entry) => entry.form !== "internal");
  const families = [...new Set(entries.map((entry) => entry.family))];
  const contents = families.map((family) => `[${family}](#${family.toLowerCase().replaceAll(" ", "-")})`);
  const sections = families.flatMap((family) => [
    `## ${family}\n`,
    ...entries.filter((entry) => entry.family === family).map(section),
  ]);
  return [INTRODUCTION, `${contents.join(" · ")}\n`, ...sections].join("\n");
}
