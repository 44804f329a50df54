export { ExportDialog } from "./ExportDialog";
export { OpenDialog } from "./OpenDialog";
export { ShareDialog } from "./ShareDialog";
