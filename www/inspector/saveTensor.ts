import { writeCsv } from "../files/csv";
import { writeNpy, writeNpyStrings } from "../files/npy";
import type { Subject, TensorSource } from "../tensors/source";
import { download } from "../ui/download";

export async function saveTensor(
  { name, tensor }: Subject,
  source: TensorSource,
  format: "csv" | "npy",
): Promise<void> {
  if (format === "csv") return download(name, format, await writeCsv(tensor, source));
  const contents = await source("contents", tensor);
  download(
    name,
    format,
    Array.isArray(contents) ? writeNpyStrings(contents, tensor.shape) : writeNpy(contents),
  );
}
