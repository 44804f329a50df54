import type { JSX } from "preact";
import { Files } from "./Files";
import { Variables } from "./Variables";
import "./panels.css";

export function Panels(): JSX.Element {
  return (
    <div class="notebook-panels">
      <Files />
      <Variables />
    </div>
  );
}
