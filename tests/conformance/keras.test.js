// Keras's files and data, where Tensorpad promises more than TensorFlow does or must act otherwise.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { prepare, runCases } from "../../tools/python/run-cases.js";

const CASES = readFileSync(new URL("cases/keras_files.cases", import.meta.url), "utf8");
const START = `${CASES.split("\n### ")[0]}
def failure(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"`;

const CHECKS = {
  "the bytes that are written are those that TensorFlow was recorded to read": [
    `${CASES.match(/^written_by_tensorpad = .*/m)[0]}
unpack(written_by_tensorpad)
with h5py.File("again.h5", "w") as file:
    fill(file)
print(pathlib.Path("again.h5").read_bytes() == pathlib.Path("values.h5").read_bytes())`,
    /^True$/,
  ],
  "an HDF5 file that is cut or changed anywhere is refused, or gives the same values": [
    `def values(data):
    with h5py.File(io.BytesIO(data)) as file:
        return [it[()].tolist() for it in file.get("a", {}).values() if isinstance(it, h5py.Dataset)]
with h5py.File(stream := io.BytesIO(), "w") as file:
    file["a/b"] = np.float32([[1.5, -2], [3, 4]])
whole = stream.getvalue()
outcomes = set()
for at in range(len(whole)):
    for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 0x21]) + whole[at + 1:]:
        try:
            outcomes.add(str(values(damaged)))
        except OSError:
            outcomes.add("refused")
# A changed name leaves a sound file without that member.
print(*sorted(outcomes - {"[]"}))`,
    /^\[\[\[1.5, -2.0\], \[3.0, 4.0\]\]\] refused$/,
  ],
  "a damaged file of each kind says so and changes no variable": [
    `source, model = trained(), small()
before = predictions(model)
last = source.get_weights()[-2].tobytes()
for name in "m.keras", "m.weights.h5", "m.h5":
    (source.save_weights if "weights" in name else source.save)(name)
    whole = pathlib.Path(name).read_bytes()
    for damaged in whole[:-200], whole.replace(last, last[::-1]):
        pathlib.Path(name).write_bytes(damaged)
        errors = [failure(lambda: model.load_weights(name))]
        errors += [] if "weights" in name else [failure(lambda: keras.models.load_model(name))]
        assert all("damaged" in error or "cut short" in error for error in errors), errors
        print(predictions(model) == before, end=" ")`,
    /^(True ){5}True$/,
  ],
  "a last layer that does not fit leaves the first as they were": [
    `def scaled(units, mean):
    model = keras.Sequential([keras.Input((3,)), layers.Normalization(), layers.Dense(2), layers.Dense(units)])
    model.layers[0].adapt(x + mean)
    return model
source, model = scaled(1, 5), scaled(2, 0)
before = predictions(model)
for name in "m.keras", "m.weights.h5", "m.h5":
    (source.save_weights if "weights" in name else source.save)(name)
    print(failure(lambda: model.load_weights(name))[:10], predictions(model) == before)
model.load_weights("m.weights.h5", skip_mismatch=True)
print(np.array_equal(model.layers[1].kernel, source.layers[1].kernel))`,
    /^(ValueError True\n){3}True$/,
  ],
  "a save that fails leaves the earlier file": [
    `model = trained()
for name in "m.keras", "m.weights.h5", "m.h5":
    save = model.save_weights if "weights" in name else model.save
    save(name)
    whole = pathlib.Path(name).read_bytes()
    model.layers[-1].get_config = model.layers[-1].save_own_variables = lambda *_: 1 / 0
    print(failure(lambda: save(name))[:4], pathlib.Path(name).read_bytes() == whole, end=" ")
    del model.layers[-1].get_config, model.layers[-1].save_own_variables`,
    /^Zero True Zero True Zero True$/,
  ],
  "MNIST has its known shapes, first labels and mean": [
    `(a, b), (c, d) = keras.datasets.mnist.load_data()
print(a.shape, c.shape, a.dtype, b.dtype, b[:5], d[:5], f"{a.mean():.4f} {c.mean():.4f}")
path = keras.utils.get_file("digits.npz", "https://storage.googleapis.com/tensorflow/tf-keras-datasets/mnist.npz")
print(np.array_equal(np.load(path)["x_test"], c))`,
    /^\(60000, 28, 28\) \(10000, 28, 28\) uint8 uint8 \[5 0 4 1 9\] \[7 2 1 0 4\] 33.3184 33.7912\nTrue$/,
  ],
  "a download is taken from the working folder, with its hash checked, or says what is missing": [
    `get = lambda **more: keras.utils.get_file(origin="https://example.invalid/a/table.csv?v=1", cache_dir="kept", **more)
os.mkdir("kept")
print(failure(get))
pathlib.Path("table.csv").write_text("1,2")
print(failure(lambda: get(file_hash="0" * 64))[:45], open(get()).read())`,
    /^FileNotFoundError: .*no network.*open it as table.csv.*\nValueError: Incomplete or corrupted file.* 1,2$/,
  ],
  "a data set that the site lacks is named, with both ways to get it": [
    `from standins.keras import downloads
from unittest import mock
with mock.patch.dict(downloads.BUNDLES, clear=True):
    print(failure(keras.datasets.reuters.load_data))`,
    /does not have the data set reuters.*`npm run data -- reuters`.*reuters.npz.*working folder/,
  ],
  "SavedModel and TensorBoard say what to use instead": [
    'print(failure(lambda: small().export("saved")), failure(keras.callbacks.TensorBoard))',
    /model.export` is not in Tensorpad.*model.keras.*TensorBoard` is not in Tensorpad.*CSVLogger/,
  ],
};

await prepare();
const outcomes = await runCases(Object.entries(CHECKS).map(([id, [code]]) => ({ id, cells: [START, code] })));

for (const { id, results } of outcomes)
  test(id, () => {
    for (const { error } of results) assert.equal(error, null);
    assert.match(results[1].stdout.trim(), CHECKS[id][1]);
  });
