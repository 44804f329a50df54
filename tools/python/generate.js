// Writes python/tensorflow/_generated/ from the API table.
import { readdirSync, readFileSync } from "node:fs";
import { classNames, isMember, ownerOf } from "../generate/names.js";
import { write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";

const PACKAGE = "python/tensorflow";
const FOLDER = `${PACKAGE}/_generated`;

/** The module of each class that is written by hand on top of its generated members. */
const HAND_WRITTEN = new Map(
  readdirSync(inRoot(PACKAGE))
    .filter((file) => file.endsWith(".py"))
    .flatMap((file) => {
      const classes = readFileSync(inRoot(`${PACKAGE}/${file}`), "utf8").matchAll(
        /^class (\w+)\(.*\b\1Members\b/gm,
      );
      return [...classes].map(([, name]) => [name, file.slice(0, -".py".length)]);
    }),
);

const PARAMETER_TYPES = {
  tensor: "kinds.TensorLike",
  tensors: "kinds.TensorsLike",
  indices: "kinds.TensorLike",
  shape: "kinds.ShapeLike",
  partial_shape: "kinds.ShapeLike",
  int: "int",
  ints: "kinds.Integers",
  float: "float",
  bool: "bool",
  text: "str",
  dtype: "kinds.DTypeLike",
  index: "kinds.Index",
  feeds: "kinds.Feeds",
};
const RESULT_TYPES = {
  tensor: "Tensor",
  tensors: "list[Tensor]",
  indices: "Tensor",
  shape: "TensorShape",
  partial_shape: "TensorShape",
  int: "int",
  float: "float",
  bool: "bool",
  text: "str",
  dtype: "DType",
  none: "None",
};

export function generatePython(table) {
  const offered = table.filter((entry) => entry.form !== "internal");
  const members = Object.fromEntries(classNames(offered).map((name) => [name, []]));
  const functions = [];
  for (const entry of offered) {
    const last = entry.name.split(".").at(-1);
    if (entry.form === "function") functions.push(functionText(entry));
    else if (isMember(entry)) members[ownerOf(entry)].push(memberText(entry));
    else if (last in members)
      members[last].push(`_names = ${quoted(namesOf(entry))}`, initializerText(entry));
    else functions.push(subclassText(entry));
  }
  const classes = Object.entries(members).map(([name, texts]) => classText(name, texts));
  write(`${FOLDER}/__init__.py`, "");
  write(`${FOLDER}/functions.py`, moduleText(functions));
  const natures = offered.filter(({ form, nature }) => form === "function" && nature);
  const byLastName = Object.fromEntries(natures.map(({ name, nature }) => [name.split(".").at(-1), nature]));
  write(`${FOLDER}/natures.py`, `NATURES = ${JSON.stringify(byLastName)}\n`);
  write(`${FOLDER}/members.py`, moduleText(classes));
}

function moduleText(definitions) {
  const imports = [...HAND_WRITTEN].map(([name, module]) => `    from ..${module} import ${name}`);
  return `# Generated from the core's API table by tools/python/generate.js.
# mypy: disable-error-code="no-any-return, valid-type"
from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bundles import require as _require

from .. import _kinds as kinds
from .._defaults import default
from .._subclasses import constructor
from .._registry import export
from .._wire import Encoded, Object
from .._wire import call as _call
from .._wire import construct as _construct

if TYPE_CHECKING:
    from .._dtypes import DType
${imports.join("\n")}


${definitions.join("\n\n\n")}
`;
}

const quoted = (text) => JSON.stringify(text);
const namesOf = (entry) => [entry.name, ...entry.aliases];
const identifierOf = (entry) => `tf_${entry.name.replaceAll(".", "_")}`;
const indented = (text) => text.replace(/^(?=.)/gm, "    ");

function typeOf(kind, types) {
  if (kind.endsWith("[]"))
    return types === RESULT_TYPES ? `list[${typeOf(kind.slice(0, -2), types)}]` : "Any";
  return types[kind] ?? (HAND_WRITTEN.has(kind) && types === RESULT_TYPES ? kind : "Any");
}

function parameterText({ name, kind, default: source, variadic }) {
  if (name === "self") return name;
  if (variadic) return `*${name}: Any`;
  const type = typeOf(kind, PARAMETER_TYPES);
  if (source === null) return `${name}: ${type}`;
  if (source === "None") return `${name}: ${type} | None = None`;
  const isLiteral = /^(True$|False$|[^A-Za-z])/.test(source);
  return `${name}: ${type} = ${isLiteral ? source : `default(${quoted(source)})`}`;
}

/** Sending this many arguments takes as long as a small op. */
const MANY_FLAGS = 8;

/** A line that leaves a long tail of flags to the core, if each has its default. */
function shortCall({ name, parameters }) {
  const first = parameters.findLastIndex((it) => !/^(None|True|False)$/.test(it.default)) + 1;
  const [given, flags] = [parameters.slice(0, first), parameters.slice(first)];
  if (flags.length < MANY_FLAGS || given.some(({ variadic }) => variadic)) return "";
  const areUnset = flags.map((flag) => `${flag.name} is ${flag.default}`).join(" and ");
  return `if ${areUnset}:\n        return _call(${[quoted(name), ...given.map((it) => it.name)].join(", ")})\n    `;
}

function definition(name, entry, { parameters = entry.parameters, returns, body }) {
  const texts = parameters.map(parameterText);
  const firstKeyword = parameters.findIndex((parameter) => parameter.keyword_only);
  if (firstKeyword >= 0 && !parameters.some(({ variadic }) => variadic)) texts.splice(firstKeyword, 0, "*");
  const values = entry.parameters.map(({ name, variadic }) => (variadic ? `[*${name}]` : name));
  const result = returns ?? typeOf(entry.returns, RESULT_TYPES);
  const loading = entry.module ? `_require(${quoted(entry.module)})\n    ` : "";
  return `def ${name}(${texts.join(", ")}) -> ${result}:
    ${quoted(`${entry.summary}\n\nExample:\n${indented(entry.example)}`)}
    ${loading}${body ?? `${shortCall(entry)}return _call(`}${[quoted(entry.name), ...values].join(", ")})`;
}

function functionText(entry) {
  return `@export(${namesOf(entry).map(quoted).join(", ")})\n${definition(identifierOf(entry), entry, {})}`;
}

function initializerText(entry, name = "__init__", self = { name: "self" }) {
  const parameters = [self, ...entry.parameters];
  return definition(name, entry, { parameters, returns: "None", body: `_construct(${self.name}, ` });
}

function subclassText(entry) {
  const self = { name: "instance", kind: "any", default: null };
  const decorator = `@constructor(${[entry.returns, ...namesOf(entry)].map(quoted).join(", ")})`;
  return `${decorator}\n${initializerText(entry, identifierOf(entry), self)}`;
}

function memberText(entry) {
  const [name, ...aliases] = new Set(namesOf(entry).map((path) => path.split(".").at(-1)));
  const decorator = { property: "@property\n", static: "@staticmethod\n" }[entry.form] ?? "";
  return [name, ...aliases].map((each) => decorator + definition(each, entry, {})).join("\n\n");
}

function classText(name, members) {
  const base = name === "TensorShape" ? "Encoded" : "Object";
  return `class ${name}Members(${base}):\n${indented(members.join("\n\n") || "pass")}`;
}
