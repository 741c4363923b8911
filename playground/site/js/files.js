// Opening, pasting, editing, saving and sharing scenes.

import { find, input, part } from "./dom.js";
import { toFragment } from "./link.js";
import { complain, copy, shorten, tell } from "./notice.js";
import { readFile } from "./opening.js";

/** @import { App } from "./app.js" */

/** A text area with more characters than this stalls the page. */
const MAX_EDITED = 500_000;

const editor = find("#editor", HTMLDialogElement);
const [text, fault] = [find("textarea", HTMLTextAreaElement, editor), part(".fault", editor)];

/** @param {App} app */
export function attachFiles(app) {
  /** @type {(name: string, contents: Blob) => Promise<void>} */
  const open = async (name, contents) => app.open({ source: { file: await readFile(name, contents) } });
  const picker = input("#file");
  part("#open").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) open(file.name, file).catch(complain);
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    editor.close();
    open(file.name, file).catch(complain);
  });
  addEventListener("paste", (event) => {
    const [pasted, file] = [event.clipboardData?.getData("text") ?? "", event.clipboardData?.files[0]];
    const fitsTheEditor = editor.open && pasted.length <= MAX_EDITED;
    if (fitsTheEditor || (event.target instanceof HTMLInputElement && event.target.type === "number")) return;
    event.preventDefault();
    editor.close();
    open(file?.name ?? "pasted text", file ?? new Blob([pasted])).catch(complain);
  });
  part("#edit").onclick = () => edit(app).catch(complain);
  part("#run").onclick = () => runEdited(app);
  text.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) runEdited(app);
  };
  part("#save").onclick = () => save(app).catch(complain);
  part("#share").onclick = () => share(app).catch(complain);
}

/**
 * A file of the scenes in view.
 * @param {App} app
 */
async function write(app) {
  const scenes = (await app.player?.ask("write", null)) ?? [];
  return { contents: scenes.length > 1 ? `[${scenes.join(",\n")}]\n` : scenes.join("") + "\n", count: scenes.length };
}

/** @param {App} app */
async function edit(app) {
  const { contents } = await write(app);
  if (contents.length > MAX_EDITED) throw new Error("This scene is too long to edit here. Save it, and edit the file.");
  text.value = contents.trimStart();
  text.setSelectionRange(0, 0);
  fault.textContent = "";
  editor.showModal();
}

/** @param {App} app */
async function runEdited(app) {
  try {
    const file = { ...(await readFile("editor", new Blob([text.value]))), pair: app.isSplit };
    await app.open({ source: { file } }, { isEdit: true });
    editor.close();
  } catch (error) {
    fault.textContent = shorten(/** @type {Error} */ (error).message);
  }
}

/** @param {App} app */
async function save(app) {
  const { contents } = await write(app);
  const words = app.title.toLowerCase().match(/[a-z0-9]+/g) ?? ["scene"];
  const href = URL.createObjectURL(new Blob([contents], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${words.join("-").slice(0, 60)}.json` }).click();
  URL.revokeObjectURL(href);
}

/** @param {App} app */
async function share(app) {
  const { contents, count } = await write(app);
  history.replaceState(null, "", await toFragment(contents, app.camera.framing, count > 1));
  const where = (await copy(location.href)) ? "Copied the link" : "The link is in the address bar";
  tell(`${where}. It holds the scene, its settings and all that you did.`);
}
