import type { Asset, Tween } from "../src/asset.js";
import { KineoError, messageOf } from "../src/errors.js";
import type { Files } from "../src/files/memory-files.js";
import { type LocalSource, readFiles } from "../src/files/read-files.js";
import { load, loadTween } from "../src/load/readers.js";
import { Preview } from "../src/preview/preview.js";
import { type Item, itemsIn, labelOf } from "./choosing.js";
import { download, element, input, placeOf, showChoices, showDiagnostics, showFailure } from "./dom.js";
import { fetchSamples, type Sample, samples } from "./samples.js";
import { gifOf, packOf, type Saved } from "./saving.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";
import { TweenPreview } from "./tween-preview.js";

interface Art {
  item: Item;
  asset: Asset;
  clip: string | undefined;
  sets: string[];
}

const stemOf = (path: string) => path.replace(/.*\//, "").replace(/\.[^.]*$/, "");

/** What is chosen, and the actions that change it. */
export class App {
  readonly #transport: Transport = new Transport((preview) => this.#draw(preview));
  readonly #stage = new Stage(() => this.#transport.redraw());
  #work = Promise.resolve();
  #sampleFiles: Files | undefined;
  #sample: Sample | undefined;
  #ownArt: Item[] = [];
  #tweens: Item[] = [];
  #art: Art | undefined;
  #motion: { item: Item; tween: Tween } | undefined;

  start(): void {
    for (const picker of [input("open-files"), input("open-folder")]) {
      picker.onchange = () => {
        this.#open([...(picker.files ?? [])]);
        picker.value = "";
      };
    }
    const onDrag = (event: DragEvent) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", event.type === "dragover");
      if (event.type === "drop" && event.dataTransfer) this.#open(event.dataTransfer);
    };
    Object.assign(document, { ondragover: onDrag, ondragleave: onDrag, ondrop: onDrag });
    document.onkeydown = (event) => this.#onKey(event);
    element("save-gif").onclick = () => this.#save("gif", (art) => this.#gif(art));
    element("save-pack").onclick = () => this.#save("kineo", ({ item }) => this.#pack(item));
    if (samples[0]) this.#chooseSample(samples[0]);
  }

  /** Actions run one at a time. One that fails shows why, and leaves the picture as it was. */
  #run(action: () => void | Promise<void>): void {
    this.#work = this.#work.then(async () => {
      document.body.ariaBusy = "true";
      showFailure("");
      try {
        await action();
      } catch (error) {
        this.#fail(error);
      }
      this.#showChoices();
      document.body.ariaBusy = "false";
    });
  }

  #fail(error: unknown): void {
    const diagnostics = error instanceof KineoError ? error.diagnostics : [];
    const first = diagnostics.find(({ severity }) => severity === "error");
    showFailure(first ? [placeOf(first), first.message].filter(Boolean).join(": ") : messageOf(error));
    showDiagnostics(diagnostics);
  }

  #chooseSample(sample: Sample): void {
    this.#run(async () => {
      const files = (this.#sampleFiles ??= await fetchSamples());
      const tweens = (sample.tweens ?? []).map((path) => ({ files, path }));
      await this.#loadArt({ files, path: sample.path }, sample.clip);
      [this.#sample, this.#tweens] = [sample, tweens];
      await this.#loadTween(tweens[0]);
    });
  }

  /** A WebGAL animation that comes alone plays on the art that is there. */
  #open(source: LocalSource): void {
    const reading = readFiles(source);
    this.#run(async () => {
      const { art, tweens } = await itemsIn(await reading);
      if (art.length + tweens.length === 0) throw new Error("There is no file to open in that.");
      if (art[0]) {
        this.#ownArt = art;
        await this.#loadArt(art[0]);
      }
      if (tweens.length > 0 || this.#tweens[0]?.files === this.#sampleFiles) this.#tweens = tweens;
      await this.#loadTween(tweens[0]);
    });
  }

  async #loadArt(item: Item, clip?: string): Promise<void> {
    const asset = await load(item.files, item);
    this.#art?.asset.dispose();
    this.#art = { item, asset, clip: clip ?? asset.clips[0]?.name, sets: [] };
    this.#sample = undefined;
    element("name").textContent = labelOf(item);
    element("format").textContent = asset.format;
    input("show-bones").disabled = !asset.isSkeleton;
    input("save-gif").disabled = input("save-pack").disabled = false;
    input("show-pixels").checked = this.#show().likelySampling === "nearest";
    this.#stage.fit();
  }

  async #loadTween(item: Item | undefined): Promise<void> {
    const motion = item && { item, tween: await loadTween(item.files, item) };
    this.#motion?.tween.dispose();
    this.#motion = motion;
    if (this.#art) this.#show();
  }

  #newPreview({ asset, clip, sets }: Art): Preview {
    const preview = this.#motion ? new TweenPreview(asset, this.#motion.tween) : new Preview(asset);
    preview.wear(sets);
    if (clip !== undefined) preview.play(clip, { loop: true });
    return preview;
  }

  #show(): Preview {
    const art = this.#art as Art;
    const preview = this.#newPreview(art);
    this.#transport.preview?.[Symbol.dispose]();
    this.#transport.preview = preview;
    this.#transport.redraw();
    showDiagnostics([...art.asset.warnings, ...(this.#motion?.tween.warnings ?? [])]);
    return preview;
  }

  #showChoices(): void {
    const art = this.#art;
    const change = (changes: Partial<Art>) =>
      this.#run(() => {
        if (art !== this.#art) return;
        Object.assign(art ?? {}, changes);
        this.#show();
      });
    showChoices(
      "samples",
      samples.map((sample) => ({
        ...sample,
        isChosen: sample === this.#sample,
        choose: () => this.#chooseSample(sample),
      })),
    );
    showChoices(
      "files",
      this.#ownArt.map((item) => ({
        label: labelOf(item),
        isChosen: item === art?.item,
        choose: () => this.#run(() => this.#loadArt(item)),
      })),
    );
    showChoices(
      "tweens",
      this.#tweens.map((item) => ({
        label: stemOf(labelOf(item)),
        isChosen: item === this.#motion?.item,
        choose: () => this.#run(() => this.#loadTween(item === this.#motion?.item ? undefined : item)),
      })),
    );
    if (!art) return;
    const { asset, clip, sets } = art;
    showChoices(
      "clips",
      asset.clips.map(({ name }) => ({ label: name, isChosen: name === clip, choose: () => change({ clip: name }) })),
    );
    showChoices(
      "skins",
      asset.sets
        .filter((name) => name !== "default")
        .map((name) => ({
          label: name,
          isChosen: sets.includes(name),
          choose: () => change({ sets: sets.includes(name) ? sets.filter((worn) => worn !== name) : [...sets, name] }),
        })),
    );
  }

  #draw(preview: Preview): void {
    try {
      this.#stage.draw(preview);
    } catch (error) {
      this.#fail(error);
    }
  }

  async #gif(art: Art): Promise<Saved> {
    using preview = this.#newPreview(art);
    return await gifOf(preview, this.#stage.sampling);
  }

  async #pack({ files, path, entry }: Item): Promise<Saved> {
    if (entry !== undefined) throw new Error(`${path} is a pack already.`);
    return packOf(files, path);
  }

  #save(extension: string, make: (art: Art) => Promise<Saved>): void {
    this.#run(async () => {
      if (!this.#art) return;
      const { asset, clip } = this.#art;
      const { blob, warnings } = await make(this.#art);
      const name = extension === "gif" && clip !== undefined ? `${asset.name}-${clip}` : asset.name;
      download(`${name}.${extension}`, blob);
      if (warnings.length > 0) showDiagnostics(warnings);
    });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isOnControl = event.target instanceof HTMLButtonElement || event.target instanceof HTMLInputElement;
    const action = {
      " ": isOnControl && event.target !== input("time") ? undefined : () => this.#transport.toggle(),
      ArrowLeft: () => this.#transport.step(-1),
      ArrowRight: () => this.#transport.step(1),
      "+": () => this.#stage.zoom(Math.SQRT2),
      "-": () => this.#stage.zoom(Math.SQRT1_2),
      "0": () => this.#stage.fit(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
