/** Keeps a button focused and in sight once its step or cell has moved, which may take it out of the page and back. */
export function followButton({ currentTarget }: Event): void {
  const button = currentTarget as HTMLElement;
  requestAnimationFrame(() => {
    if (document.activeElement === document.body) button.focus({ preventScroll: true });
    button.scrollIntoView({ block: "nearest" });
  });
}
