// Reaches into the cores of a page and its workers, to measure them or to make them trap.

/** `core` becomes the exports of the core started last. A call traps when a function `traps` says so. */
function watchCores() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    const core = result.instance?.exports;
    if (!core?.invoke) return result;
    globalThis.core = core;
    const invoke = (...call) => {
      if (globalThis.traps?.()) throw new WebAssembly.RuntimeError("unreachable");
      return core.invoke(...call);
    };
    return { ...result, instance: { exports: { ...core, invoke } } };
  };
}

/** For `prepare`. `script` runs first in each worker. */
export async function withCoresWatched(context, script = "") {
  await context.addInitScript(watchCores);
  await context.route(/assets\/worker-.*\.js/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${watchCores})();\n${script};\n${await response.text()}` });
  });
}

/** The worker that tries fixes has the same script, and starts later. */
export const engineOf = (page) => page.workers().find((worker) => !worker.url().startsWith("data:"));
export const pythonOf = (page) => page.workers().findLast((worker) => worker.url().startsWith("data:"));
