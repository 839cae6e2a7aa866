import { signal } from "@preact/signals-core";
import { addToPlay } from "../scene/slots.js";

/** @type {import("@preact/signals-core").Signal<typeof import("./panel.js") | undefined>} */
const loaded = signal();

addToPlay({
  status: (table) => loaded.value?.statusButton(table),
  panel: (table) => loaded.value?.seatPanel(table),
  async opened(table) {
    loaded.value = await import("./panel.js");
    loaded.value.resume(table);
  },
});

/** @type {import("../../roll/additions.js").Feature} */
export default {
  screens: {
    join: { title: "Join a game", section: "play", load: () => import("./join.js") },
  },
};
