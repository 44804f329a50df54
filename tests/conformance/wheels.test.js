// Wheels that a user puts in the working folder, or a site's owner in wheels/.
import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { remove, write } from "../../tools/lib/files.js";
import { prepare, runCases } from "../../tools/python/run-cases.js";
import { allBundles } from "../../tools/python/site-wheels.js";

const MAKER = `import base64, zipfile
def wheel(name, files, tag="py3-none-any", requires=(), path=None):
    path = path or f"{name}-1.0-{tag}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for file, text in files.items(): archive.writestr(file, text)
        archive.writestr(f"{name}-1.0.dist-info/WHEEL", f"Wheel-Version: 1.0\\r\\nTag: {tag}\\r\\n")
        needs = "".join(f"Requires-Dist: {each}\\n" for each in requires)
        archive.writestr(f"{name}-1.0.dist-info/METADATA", f"Name: {name}\\nVersion: 1.0\\n{needs}")
        archive.writestr(f"{name}-1.0.dist-info/LICENSE", "Free to all.")
    return base64.b64encode(open(path, "rb").read()).decode()`;

const CELLS = {
  before: "import course",
  pure: `wheel("course_tools", {"course/__init__.py": "from helper import n", "course/data.txt": "7"}, path="Tools (1).WHL")
wheel("helper", {"helper-1.0.data/purelib/helper.py": "n = 6"})
import course, importlib.metadata as m, importlib.resources as r
course.n * int(r.read_text("course", "data.txt")), m.version("course_tools")`,
  linux: `wheel("fast", {"fast/__init__.py": ""}, "cp314-cp314-manylinux_2_28_x86_64"); import fast`,
  olderPyodide: `wheel("old", {"old.py": ""}, "cp313-cp313-pyodide_2025_0_wasm32"); import old`,
  thisPyodide: `wheel("fast", {"fast/__init__.py": "n = 1"}, "cp314-cp314-pyemscripten_2026_0_wasm32")
import fast; fast.n`,
  damaged: `open("broken-1.0-py3-none-any.whl", "w").write("<html>"); import broken`,
  unrelated: "import absent",
  replacing: `wheel("pillow", {"PIL/__init__.py": "", "PIL/Image.py": "is_real = True"})
from PIL import Image; Image.is_real`,
  owners: `print(wheel("Course.Kit", {"kit/__init__.py": "", "kit/form.py": "{{ x", "solo.py": ""},
    requires=["python-dateutil>=2", "numpy", "rich; extra == 'colour'"]))
print(wheel("slow", {"slow.py": ""}, "cp314-cp314-win_amd64"))`,
};

await prepare();
const [{ results }] = await runCases([{ id: "wheels", cells: [MAKER, ...Object.values(CELLS)] }]);
const got = Object.fromEntries(Object.keys(CELLS).map((name, at) => [name, results[at + 1]]));

test("a wheel in the working folder is importable, with its data, its version and another wheel", () => {
  assert.equal(got.before.error.type, "ModuleNotFoundError");
  assert.equal(got.pure.value, "(42, '1.0')");
  assert.equal(got.thisPyodide.value, "1");
  assert.equal(got.replacing.value, "True");
});

test("a wheel for another platform or a damaged one is refused by name, and spoils no other import", () => {
  assert.match(got.linux.error.message, /built for cp314-cp314-manylinux.*pyemscripten_2026_0_wasm32\.whl/);
  assert.match(got.olderPyodide.error.message, /built for cp313-cp313-pyodide_2025_0_wasm32/);
  assert.match(got.damaged.error.message, /^broken-1.0-py3-none-any.whl is damaged/);
  assert.equal(got.unrelated.error.message, "No module named 'absent'");
});

test("an owner's wheel becomes a bundle, and one for another platform stops the build", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "wheels-"));
  t.after(() => remove(folder));
  const [kit, slow] = got.owners.stdout.split("\n").map((line) => Buffer.from(line, "base64"));
  write(join(folder, "Course.Kit-1.0-py3-none-any.whl"), kit);
  const { imports, needs } = (await allBundles(folder)).course_kit;
  assert.deepEqual({ imports, needs }, { imports: ["kit", "solo"], needs: ["python_dateutil"] });
  write(join(folder, "slow-1.0-cp314-cp314-win_amd64.whl"), slow);
  await assert.rejects(allBundles(folder), /slow-1.0-cp314-cp314-win_amd64.whl was built for/);
});
