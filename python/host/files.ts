import type { PyodideAPI } from "pyodide";

export const sitePackagesOf = (pyodide: PyodideAPI): string =>
  pyodide.runPython("__import__('site').getsitepackages()[0]");

export function writeFiles(
  pyodide: PyodideAPI,
  folder: string,
  files: Record<string, string | Uint8Array>,
): void {
  for (const [path, content] of Object.entries(files)) {
    const file = `${folder}/${path}`;
    pyodide.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    pyodide.FS.writeFile(file, content);
  }
}
