// A picture that is pasted or dropped into a text joins the notebook's files, and the text names it.
import { EditorView, ViewPlugin } from "@codemirror/view";
import { pathOf } from "../../document/paths";
import { doc } from "../../document/store";
import { attempt } from "../../ui/notices";
import { embedded } from "../../ui/view";
import { addFiles } from "../folder/adding";
import { loose } from "../folder/contents";
import { addressOf, pictureTypeOf } from "../markup/filePictures";

const picturesIn = (data: DataTransfer | null): File[] =>
  [...(data?.files ?? [])].filter(({ name }) => pictureTypeOf(name));

const markdownOf = (files: File[]): string =>
  files.map(({ name }) => `![](${addressOf(pathOf(name))})`).join("\n");

/** Every screenshot comes as image.png, and must not take the place of the last. */
function withFreeNames(files: File[]): File[] {
  const taken = new Set([...doc.peek().folder.map(({ name }) => name), ...loose.peek().keys()]);
  return files.map((file) => {
    let { name } = file;
    for (let copy = 2; taken.has(pathOf(name)); copy++) name = file.name.replace(/\.\w+$/, `-${copy}$&`);
    taken.add(pathOf(name));
    return new File([file], name);
  });
}

export const takesPictures = [
  EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      const files = withFreeNames(picturesIn(clipboardData));
      // An office program offers a picture of what was copied beside its text.
      if (files.length === 0 || /\s/.test(clipboardData?.getData("text/plain").trim() ?? "")) return false;
      view.dispatch(view.state.replaceSelection(markdownOf(files)));
      void attempt("The picture could not be added.", () => addFiles(files));
      return true;
    },
  }),
  // The page has taken the dropped files already, and CodeMirror passes on no event that is dealt with.
  ViewPlugin.define((view) => {
    view.contentDOM.addEventListener("drop", ({ dataTransfer, clientX: x, clientY: y }) => {
      const files = picturesIn(dataTransfer);
      if (files.length === 0 || embedded) return;
      const from = view.posAtCoords({ x, y }) ?? view.state.selection.main.head;
      view.dispatch({ changes: { from, insert: markdownOf(files) } });
    });
    return {};
  }),
];
