// For tests that type as a person does.

/** Cells can be edited while Python downloads, so its download is left hanging. */
export const withoutPython = (context) => context.route(/pyodide|numpy/, () => {});

/** Presses the keys one by one. `pause` is awaited after each. */
export async function typeByHand(page, text, pause) {
  for (const character of text) {
    if (character === "\n") await page.keyboard.press("Enter");
    else await page.keyboard.type(character);
    await pause?.(character);
  }
}
