// A user's program, which package.test.js checks with tsc and builds with Vite.
import { load, Player } from "kineo";
import "kineo/element";
import { KineoView } from "kineo/pixi";

using hero = await load("/art/hero.achx");
using player = new Player(hero);
const view = new KineoView(player, { autoUpdate: false });
player.play("Attack");
view.onEvent = ({ kind, name }) => (document.title += kind === "authored" ? name : "");
view.advance(1);

const element = document.body.appendChild(document.createElement("kineo-player"));
element.addEventListener("clipevent", ({ detail }) => (document.title += ` ${detail.name}`), { once: true });
Object.assign(element, { src: "/art/slime.json", clip: "hop" });

export function mistake(): void {
  // @ts-expect-error An asset is not something to show.
  new KineoView(hero);
}
