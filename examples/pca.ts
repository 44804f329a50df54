// Principal component analysis: finds the directions in which a table's rows vary most, and projects the rows on them.
import { readFile, writeFile } from "node:fs/promises";
import * as tf from "tensorpad";

function principalComponents(table: tf.Tensor, count: number) {
  const [rows, columns] = table.shape;
  if (table.rank !== 2 || rows < 2 || count > columns)
    throw new Error(
      `Expected a table of at least 2 rows and ${count} columns, but its shape is [${table.shape}].`,
    );
  return tf.tidy(() => {
    const x = table.cast("float64");
    const centred = x.subtract(x.reduceMean(0));
    const covariance = centred.matmul(centred, { transposeA: true }).divide(rows - 1);
    // The variances come smallest first, and each direction is a column.
    const [variances, directions] = tf.linalg.eigh(covariance);
    const largest = `:${-count - 1}:-1`;
    return {
      shares: variances.at(largest).divide(variances.reduceSum()),
      projected: centred.matmul(directions.at(":", largest)),
    };
  });
}

const [input, output, count = "2"] = process.argv.slice(2);
if (!output || !/^[1-9]\d*$/.test(count)) {
  console.error("Usage: pca.js TABLE.npy PROJECTED.npy [COMPONENTS]");
  process.exit(2);
}

await tf.ready();
const { shares, projected } = principalComponents(tf.io.decodeNpy(await readFile(input)), Number(count));
for (const [index, share] of shares.data().entries())
  console.log(`component ${index + 1} explains ${(100 * share).toFixed(1)}% of the variance`);
await writeFile(output, tf.io.encodeNpy(projected));
