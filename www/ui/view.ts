// How the page is shown, as opposed to what it holds.
import { effect, type Signal, signal } from "@preact/signals";
import { preference } from "../common/preference";

export const TABS = ["Workbench", "Notebook", "Lessons"] as const;
export type Tab = (typeof TABS)[number];

export const embedded = new URLSearchParams(location.search).has("embed");

function remembered<T extends string>(kept: ReturnType<typeof preference>, choices: readonly T[]): Signal<T> {
  const value = signal(choices.find((choice) => choice === kept.get()) ?? choices[0]);
  if (!embedded) effect(() => kept.set(value.value));
  return value;
}

export const tab = remembered(preference("sessionStorage", "tab"), TABS);
export const language = remembered(preference("localStorage", "language"), ["Python", "JavaScript"] as const);
export const theme = remembered(preference("localStorage", "theme"), ["system", "light", "dark"] as const);

function matches(query: string): Signal<boolean> {
  const media = matchMedia(query);
  const value = signal(media.matches);
  media.addEventListener("change", () => {
    value.value = media.matches;
  });
  return value;
}

/** There is room for the inspector beside the work. `.split` in styles/shell.css changes at the same width. */
export const wide = matches("(min-width: 56rem)");
export const touch = matches("(pointer: coarse)");
export const prefersDark = matches("(prefers-color-scheme: dark)");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
