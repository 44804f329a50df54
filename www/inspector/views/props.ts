import type { Subject, TensorSource, Viewpoint } from "../../tensors/source";

export interface ViewProps {
  subject: Subject;
  source: TensorSource;
  viewpoint: Viewpoint;
  onViewpoint: (next: Viewpoint) => void;
}
