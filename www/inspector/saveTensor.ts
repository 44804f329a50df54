import { writeCsv } from "../files/csv";
import type { Subject, TensorSource } from "../tensors/source";
import { download } from "../ui/download";

export async function saveTensor(
  { name, tensor }: Subject,
  source: TensorSource,
  format: "csv" | "npy",
): Promise<void> {
  download(name, format, format === "csv" ? await writeCsv(tensor, source) : [await source("npy", tensor)]);
}
