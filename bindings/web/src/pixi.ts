export { KineoView, type KineoViewOptions } from "./pixi/kineo-view.js";
