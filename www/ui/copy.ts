import { useState } from "preact/hooks";
import { attempt } from "./notices";

const CONFIRMATION_MS = 1600;

/** A function that copies text, and whether it has just done so. */
export function useCopy(): [copied: boolean, copy: (text: string) => void] {
  const [copied, setCopied] = useState(false);
  const copy = (text: string): Promise<void> =>
    attempt("The browser refused to copy. Select the text and copy it yourself.", async () => {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMATION_MS);
    });
  return [copied, copy];
}
