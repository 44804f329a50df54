import { InputError } from "./problems";

const CHUNK = 0x6000;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += btoa(String.fromCharCode(...bytes.subarray(start, start + CHUNK)));
  }
  return text;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  try {
    const binary = atob(text);
    return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  } catch {
    throw new InputError("It is damaged or cut short.");
  }
}
