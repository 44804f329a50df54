/** A small setting that the page can do without when storage is blocked. */
export function preference(area: "localStorage" | "sessionStorage", name: string) {
  const key = `tensorpad.${name}`;
  return {
    get(): string | null {
      try {
        return window[area].getItem(key);
      } catch {
        return null;
      }
    },
    set(value: string): void {
      try {
        window[area].setItem(key, value);
      } catch {
        // The setting then lasts until the page closes.
      }
    },
  };
}
