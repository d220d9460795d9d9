// A hero, driven by a state graph, strikes a slime. It exits with 1 if he misses, and saves a picture of the blow.
// Usage: Example SAMPLES_FOLDER PICTURE
using System;
using Kineo;

using var library = Library.Create(new LoadOptions(Root: args[0]));
using var heroArt = library.GetAsset(library.Load("hero.achx"));
using var slimeArt = library.GetAsset(library.Load("slime.json"));
using var graph = library.GetGraph(library.Load("hero-graph.json"));

using var world = World.Create();
SpriteId hero = world.Add(heroArt, placement: new() { Position = new(50, 80) });
SpriteId slime = world.Add(slimeArt, "idle", new() { Position = new(100, 55) });
world.SetGraph(hero, graph);
world.Fire(hero, "attack");

for (int tick = 0; world.Contacts("HitBox", "Body").IsEmpty; tick++)
{
    if (tick == 60) return 1;
    foreach (AnimationEvent e in world.Advance(1.0 / 60)) Console.WriteLine($"tick {tick}: {e.Kind} {e.Name}");
}
world.StartSteps(slime, new[] { new Step(StepKind.Flash, 0.2, Color: new Rgba(255, 255, 255)) });

// A game gives each run to its GraphicsDevice, with the texture that it made of list.LoadTexture(run.Texture).
using var list = DrawList.Create();
world.Draw(list);
foreach (Run run in list.GetData().Runs)
    Console.WriteLine($"{run.Indices.Length / 3} triangles of {list.DescribeTexture(run.Texture).Path}");

const int Width = 140, Height = 90;
var pixels = new Rgba[Width * Height];
using var renderer = Renderer.Create(Sampling.Nearest);
renderer.Draw(list, pixels, Width, Height, background: new Rgba(43, 36, 71));
Image.SavePng(args[1], pixels, Width, Height);
return pixels[65 * Width + 100] == new Rgba(255, 255, 255) ? 0 : 1;
