const RELEASE_AFTER_MS = 60_000;

export const fileNameFor = (title: string, extension: string): string =>
  `${title.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "untitled"}.${extension}`;

/** Offers content as a file named after a title. */
export const download = (title: string, extension: string, content: BlobPart[]): void =>
  downloadAs(fileNameFor(title, extension), content);

export function downloadAs(name: string, content: BlobPart[]): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), RELEASE_AFTER_MS);
}
