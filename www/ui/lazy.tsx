import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

/** A component whose code is downloaded when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props: Props): JSX.Element => {
    const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
    // Another of its kind may finish the download between this render and its effect.
    const isShown = !!Loaded;
    useEffect(() => {
      if (isShown) return;
      load().then(
        (component) => {
          Loaded = component;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return (
      <p class="empty" role="status">
        {state === "failed"
          ? "This part could not be downloaded. Check the connection and reload."
          : "Loading…"}
      </p>
    );
  };
}
