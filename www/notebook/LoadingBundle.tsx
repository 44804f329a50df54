import type { JSX } from "preact";
import { loading } from "./python/bundles";

/** Stands under the running cell, where the eye is. */
export function LoadingBundle(): JSX.Element | null {
  if (!loading.value) return null;
  const label = `Downloading ${loading.value.title}`;
  return (
    <div class="banner loading-bundle" role="status">
      <p>{label}</p>
      <progress aria-label={label} value={loading.value.fraction} />
    </div>
  );
}
