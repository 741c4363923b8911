// Lists the gallery, and opens what the address names.

import { GALLERY } from "../scenes/gallery.js";
import { App } from "./app.js";
import { find, part } from "./dom.js";
import { attachFiles } from "./files.js";
import { fromFragment } from "./link.js";
import { complain } from "./notice.js";

const app = new App();
const demos = Object.values(GALLERY).flat();
const picker = find("#picker", HTMLSelectElement);

function listGallery() {
  for (const [heading, entries] of Object.entries(GALLERY)) {
    const group = Object.assign(document.createElement("optgroup"), { label: heading });
    part("#gallery").append(Object.assign(document.createElement("h2"), { textContent: heading }));
    for (const { id, title, watch } of entries) {
      const link = { id, href: `#demo=${id}`, textContent: title, title: watch };
      part("#gallery").append(Object.assign(document.createElement("a"), link));
      group.append(new Option(title, id));
    }
    picker.append(group);
  }
  picker.onchange = () => (location.hash = `demo=${picker.value}`);
}

async function openAddress() {
  const keys = new URLSearchParams(location.hash.slice(1));
  const shared = await fromFragment(keys);
  if (shared) {
    const { bytes, framing, pair } = shared;
    return app.open({ source: { file: { name: "link", bytes, pair } }, framing });
  }
  const demo = keys.size === 0 ? demos[0] : demos.find(({ id }) => id === keys.get("demo"));
  if (!demo) throw new Error("This link names no scene that this release knows. It may be cut short, or too new.");
  await app.open(demo);
  // The keys are then the scene's, and no longer the link's.
  if (document.activeElement?.closest("#gallery")) part("#panes canvas").focus({ preventScroll: true });
}

listGallery();
attachFiles(app);
addEventListener("hashchange", () => openAddress().catch(complain));
openAddress().catch(async (error) => {
  if (!error.message) return;
  await app.open(demos[0]).catch(complain);
  complain(error);
});
