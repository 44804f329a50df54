/** Buttons that move what is under the pointer, so that a second click would land on something else. */
const SHIFTING = ":is(.step-tools, .cell-tools, .error, .notice, .choices, .file-row) button";
/** Not every browser counts taps. */
const DOUBLE_TAP_MS = 350;

/** Makes a double click on such a button do what one click does. */
export function absorbDoubleClicks(): void {
  let shiftedAt: number | undefined;
  let isTouch = false;
  const absorb = (event: MouseEvent): void => {
    if (shiftedAt && (event.detail > 1 || (isTouch && event.timeStamp - shiftedAt < DOUBLE_TAP_MS))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const shifts = event.type === "click" && (event.target as Element).closest(SHIFTING);
      shiftedAt = shifts ? event.timeStamp : undefined;
    }
  };
  addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  addEventListener("mousedown", absorb, { capture: true });
  addEventListener("click", absorb, { capture: true });
}
