// The page loads a second module only for a step or a cell that needs it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { constant, eventually, field, sees, step, useBrowser } from "./helpers/browser.js";
import { openNotebook, resultOf, runCell, textOf } from "./helpers/notebook-cells.js";

const shared = useBrowser();

function watchModules() {
  const modules = [];
  const prepare = (context) =>
    context.on("request", (request) => modules.push(...(request.url().match(/codecs|regex/) ?? [])));
  return { modules, prepare };
}

test("the Workbench runs steps that need a second module", async (t) => {
  const { modules, prepare } = watchModules();
  const steps = [
    constant("words", '"a1b22"'),
    {
      name: "clean",
      op: "strings.regex_replace",
      args: { input: "words", pattern: '"[0-9]+"', rewrite: '"-"' },
    },
  ];
  const page = await shared.open(t, steps, { prepare });
  await sees(step(page, "clean").locator(".preview"), "a-b-");
  await field(page, "clean", "rewrite").fill('"+"');
  await sees(step(page, "clean").locator(".preview"), "a+b+");
  await eventually(() => modules, ["regex"]);
});

test("the notebook runs cells that need one, whether or not they name its function", async (t) => {
  const { modules, prepare } = watchModules();
  const page = await openNotebook(await shared.visit(t, "", { prepare }));
  await runCell(page, "import tensorflow as tf");
  assert.deepEqual(modules, []);
  const code = "tf.io.decode_png(tf.io.encode_png(tf.ones([2, 4, 3], tf.uint8))).shape.as_list()";
  assert.equal(await resultOf(page, code), "[2, 4, 3]");
  const cell = await runCell(page, "bool(getattr(tf.strings, 'regex_' + 'full_match')('ab', 'a.'))");
  assert.equal(await textOf(cell, ".cell-value"), "True");
  assert.deepEqual(modules, ["codecs", "regex"]);
});
