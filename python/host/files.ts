import type { PyodideAPI } from "pyodide";

export const sitePackagesOf = (pyodide: PyodideAPI): string =>
  pyodide.runPython("__import__('site').getsitepackages()[0]");

export function writeFiles(
  pyodide: PyodideAPI,
  folder: string,
  files: Record<string, string | Uint8Array>,
): void {
  const made = new Set<string>();
  for (const [path, content] of Object.entries(files)) {
    const file = `${folder}/${path}`;
    const parent = file.slice(0, file.lastIndexOf("/"));
    if (!made.has(parent)) pyodide.FS.mkdirTree(parent);
    made.add(parent);
    // An archive may list its folders too.
    if (!path.endsWith("/")) pyodide.FS.writeFile(file, content);
  }
}
