const RELEASE_AFTER_MS = 60_000;

/** Offers content as a file named after a title. */
export function download(title: string, extension: string, content: BlobPart[]): void {
  const link = document.createElement("a");
  link.download = `${title.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "untitled"}.${extension}`;
  link.href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
}
