// Defines <kineo-player>. The module is fetched when the first element loads a file.
import { KineoPlayerElement } from "./element/kineo-player.js";

export { KineoPlayerElement, type KineoPlayerEventMap } from "./element/kineo-player.js";

declare global {
  interface HTMLElementTagNameMap {
    "kineo-player": KineoPlayerElement;
  }
}

if ("customElements" in globalThis && !customElements.get("kineo-player"))
  customElements.define("kineo-player", KineoPlayerElement);
