import { preference } from "../common/preference";

const kept = preference("localStorage", "lessons");

export const doneLessons = (): string[] => kept.get()?.split(" ") ?? [];

export const markDone = (id: string): void => kept.set([...new Set([...doneLessons(), id])].join(" "));
