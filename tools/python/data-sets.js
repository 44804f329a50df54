// Keras's data sets other than MNIST, which a site has only once `npm run data` has added them.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { write } from "../lib/files.js";
import { inRoot } from "../lib/paths.js";
import { Failure } from "../lib/run.js";

export const KERAS_ADDRESS = "https://storage.googleapis.com/tensorflow/tf-keras-datasets/";
const FOLDER = inRoot("data");
const MD5_DIGITS = 32;

const CREDITS = {
  boston_housing: "The Boston house prices, by Harrison and Rubinfeld, from StatLib.",
  california_housing: "The California house prices, by Pace and Barry, from StatLib.",
  cifar10: "CIFAR-10, by Alex Krizhevsky, Vinod Nair and Geoffrey Hinton.",
  cifar100: "CIFAR-100, by Alex Krizhevsky, Vinod Nair and Geoffrey Hinton.",
  fashion_mnist: "Fashion-MNIST, by Zalando SE, under the MIT License.",
  imdb: "The Large Movie Review Dataset, by Maas and others, as Keras prepared it.",
  reuters: "Newswires of the Reuters-21578 collection, as Keras prepared them.",
};

/** For each data set, each file's hash by its name, and perhaps that of its content once it is unpacked. */
export const DATA_SETS = {};
for (const line of readFileSync(inRoot("python/standins/keras/data_sets.txt"), "utf8")
  .trim()
  .split(/\r?\n/)) {
  const [name, file, ...hashes] = line.split(" ");
  DATA_SETS[name] = { ...DATA_SETS[name], [file]: hashes };
}

const hashOf = (content, like) =>
  createHash(like.length === MD5_DIGITS ? "md5" : "sha256")
    .update(content)
    .digest("hex");

function unpacksTo(content, hash) {
  try {
    return hashOf(gunzipSync(content), hash) === hash;
  } catch {
    return false;
  }
}

async function contentOf(file, from) {
  if (!/^https?:\/\//.test(from)) {
    if (!existsSync(join(from, file))) throw new Failure(`${from} has no file called ${file}`);
    return readFileSync(join(from, file));
  }
  const address = `${from.replace(/\/?$/, "/")}${file}`;
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  } catch (error) {
    throw new Failure(`could not download ${address}: ${error.cause?.message ?? error.message}`);
  }
}

/** Copies a data set's files from an address or a folder. None is kept unless all have their hashes. */
export async function addDataSet(name, hashes, from, folder = FOLDER) {
  const contents = [];
  for (const [file, [hash, contentHash]] of Object.entries(hashes)) {
    const content = await contentOf(file, from);
    const actual = hashOf(content, hash);
    if (actual !== hash && !(contentHash && unpacksTo(content, contentHash)))
      throw new Failure(`${file} has the hash ${actual}, but Keras expects ${hash}`);
    contents.push([join(folder, name, file), content]);
  }
  for (const [path, content] of contents) {
    write(`${path}.part`, content);
    renameSync(`${path}.part`, path);
  }
}

/** The manifest's entries for those that were added. */
export function addedDataSets(folder = FOLDER) {
  const entries = Object.entries(DATA_SETS).map(([name, hashes]) => {
    // Some servers would unpack a file whose name ends in .gz.
    const files = Object.fromEntries(Object.keys(hashes).map((it) => [`${it}.bin`, join(folder, name, it)]));
    return [name, { title: `the data set ${name}`, words: [name], files, credit: CREDITS[name] }];
  });
  return Object.fromEntries(entries.filter(([, { files }]) => Object.values(files).every(existsSync)));
}
