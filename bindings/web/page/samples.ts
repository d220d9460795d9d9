import type { Files } from "../src/files/memory-files.js";
import { readFiles } from "../src/files/read-files.js";

export interface Sample {
  label: string;
  note: string;
  path: string;
  clip?: string;
  /** Paths of WebGAL animations. The first plays. */
  tweens?: string[];
}

const animations = (...names: string[]) => names.map((name) => `story/animation/${name}.json`);

/** Paths are in samples.zip. */
export const samples: readonly Sample[] = [
  { label: "Fox skeleton", note: "Spine JSON", path: "fox-skeleton/fox.json", clip: "Walk" },
  { label: "Fox rig", note: "Adobe Animate", path: "fox-rig/Animation.json", clip: "Attack" },
  { label: "Hero", note: "FlatRedBall chains", path: "hero.achx", clip: "Walk" },
  { label: "Slime", note: "Olympe bank", path: "slime.json", clip: "hop" },
  { label: "Coin", note: "FlatRedBall JSON", path: "coin.achj" },
  {
    label: "Dusk",
    note: "WebGAL on a picture",
    path: "story/background/dusk.png",
    tweens: animations("impact", "wake"),
  },
];

export async function fetchSamples(): Promise<Files> {
  const response = await fetch("samples.zip");
  if (!response.ok) throw new Error(`samples.zip: the server answered ${response.status}`);
  return readFiles(await response.blob());
}
