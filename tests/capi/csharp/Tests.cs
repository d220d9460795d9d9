// Reads a known value through each struct of Kineo.cs, so that a wrong layout shows. Usage: Tests SAMPLES KEPT_PACK
using System;
using System.Collections.Generic;
using System.Drawing;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using Kineo;

static class Tests
{
    static string samples = "", keptPack = "";
    static int failures;

    static void Check(bool passed, [CallerArgumentExpression("passed")] string condition = "")
    {
        if (passed) return;
        Console.Error.WriteLine($"failed: {condition}");
        failures++;
    }

    static T? Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T exception) { return exception; }
        return null;
    }

    static Asset Sample(string name) => Asset.Load($"{samples}/{name}");

    static void Errors()
    {
        byte[] bad = System.Text.Encoding.UTF8.GetBytes("{\"animationChains\": 7,\n]");
        KineoException? error = Thrown<KineoException>(() => Asset.Load(bad, "héros.achj"));
        Check(error?.Diagnostics[0] is { Status: Status.BadData, File: "héros.achj", Line: 2 });

        var world = World.Create();
        Check(Thrown<KineoException>(() => world.Remove(new SpriteId(5)))?.Status == Status.BadHandle);
        Check(Thrown<ArgumentException>(() => world.SetOrders(new SpriteId[2], new float[1])) != null);
        world.Dispose();
        Check(Thrown<ObjectDisposedException>(() => world.Advance(1)) != null);
    }

    sealed class Folder : IFileSource
    {
        public bool FileExists(string path) => File.Exists($"{samples}/{path}");
        public IReadOnlyList<string>? List(string folder) => Directory.Exists($"{samples}/{folder}")
            ? Array.ConvertAll(Directory.GetFiles($"{samples}/{folder}"), path => Path.GetFileName(path)) : null;
        public Stream Open(string path) => path == "hero.achx" ? throw new IOException() : File.OpenRead($"{samples}/{path}");
    }

    static void Loading()
    {
        using var files = Files.From(new Folder());
        Check(Thrown<KineoException>(() => Asset.Load("hero.achx", new(files)))?.Status == Status.FileAccess);
        AssetContents fox = Asset.Load("fox-skeleton/fox.json", new(files)).GetContents();
        Check(fox.IsSkeleton && fox.Bones[0] == "root" && fox.Sets[^1] == "winter");
        Check(fox.Clips.Single(clip => clip.Name == "Jump").Loop == false);

        var grid = Asset.Load("coin.png", new(files, Origin: "center", GridWidth: 28, GridHeight: 28, GridFps: 10));
        Check(grid.GetContents().Clips[0] is { FrameCount: 5, Duration: 0.5, Loop: true, Bounds.X: -14 });
        ulong key = grid.GetContents().Textures[0];
        Check(grid.DescribeTexture(key) == new TextureDescription("coin.png", 140, 28, Sampling.Default));
        using var image = grid.LoadTexture(key, files);
        Check(image.GetPixels(out int width, out _)[14 * width + 14].A == 255);

        using var memory = Files.CreateMemory();
        memory.Add("art.png", File.ReadAllBytes($"{samples}/coin.png"));
        using var library = Library.Create(new(memory));
        library.Load("art.png");
        memory.Add("art.png", File.ReadAllBytes($"{samples}/hero.png"));
        Check(library.Reload(World.Create()) is { AssetCount: 1, TexturePaths.Length: 1 });
    }

    static void Playing()
    {
        using var player = Player.Create(Sample("hero.achx"));
        player.Play("Attack", PlayFlags.Restart);
        player.SetSpeed(2);
        Check(player.Advance(0.15)[^1] is { Kind: EventKind.Authored, Name: "hit", Frame: 2, Clip: 2, At: 0.14 });
        byte[] saved = player.Save();
        player.Advance(9);
        player.Restore(saved);
        player.SetPaused(true);
        Check(player.GetPlayback() is { Clip: 2, Frame: 2, Paused: true, Finished: false, Time: 0.3, Speed: 2 });

        using var world = World.Create();
        SpriteId fox = world.Add(Sample("fox-skeleton/fox.json"), "Idle", new() { Position = new(100, 0), FlipY = true });
        Check(world.GetPlacement(fox) is { Position.X: 100, FlipX: false, FlipY: true, Scale.Y: 1 });
        world.Wear(fox, "winter");
        world.MoveBone(fox, "target", new(30, -50));
        Check(Vector2.Distance(world.GetPoint(fox, "target")?.Translation ?? default, new(130, 50)) < 0.01);
        Check(world.GetPoint(fox, "wing") == null);
        world.SetUserData(fox, ulong.MaxValue);
        world.Play(fox, "Cast", track: 1);
        Check(world.Advance(2).ToArray().Any(e => e is { Name: "spell", Track: 1, UserData: ulong.MaxValue }));
        Shape body = world.GetShapes(fox)[0];
        Check(body.Name == "Body" && world.Touching(body)[0] == fox);

        Step[] steps =
        {
            new(StepKind.MoveTo, 1, Point: new(7, 8)),
            new(StepKind.To, 2, Property.Alpha, Value: 0.5f, Ease: "quadraticIn"),
        };
        uint run = world.StartSteps(fox, steps, tag: "done");
        world.Advance(1);
        Check(world.GetPlacement(fox).Position == new Vector2(7, 8) && world.GetProperty(fox, Property.Alpha) == 0.875f);
        Check(world.Advance(1).ToArray().Any(e => e.Name == "done" && e.Run == run) && !world.EndTween(fox, run));
    }

    static void Drawing()
    {
        using var pack = Library.OpenPack(File.ReadAllBytes(keptPack), "game.kineo");
        Check(pack.GetContents().Tweens.Single() == "hop");
        using var world = World.Create();
        SpriteId knight = world.Add(pack.GetAsset("knight"));
        using var restored = World.Create();
        restored.Restore(pack, world.Save(pack));
        restored.SetProperty(knight, Property.Blur, 3);
        using var list = DrawList.Create();
        restored.Draw(list);
        Layer[] layers = list.GetCommands().ToArray().Select(command => command.Layer).OfType<Layer>().ToArray();
        Check(layers[0].Effects[(int)Property.Blur] == 3 && layers[1].Masked);
        Check(layers[2] is { Blend: Blend.Add, Color.Mul.Y: 0.5f });
        Check(layers[2].Filters[1] is { Kind: FilterKind.Shadow, Passes: 3, Color.A: 6, Inner: true, HideObject: true });
        Check(layers[2].Filters[2].BlueRow == new Vector4(0, 0, 1, 0.5f));

        using var crowd = World.Create();
        using var coin = Sample("coin.achj");
        SpriteId[] sprites = Enumerable.Range(0, 1000).Select(_ => crowd.Add(coin)).ToArray();
        Vector2[] positions = Enumerable.Range(0, 1000).Select(i => new Vector2(i * 100, 0)).ToArray();
        crowd.SetPaint(sprites[1], new(Vector4.One, new(0.25f, 0, 0, 0)));
        list.SetView(Matrix3x2.CreateTranslation(0, 20));
        ListData Frame()
        {
            crowd.SetPositions(sprites, positions);
            crowd.Advance(0.01);
            list.Clear();
            crowd.Draw(list, cullTo: new RectangleF(0, 0, 950, 100));
            return list.GetData();
        }
        Run run = Frame().Runs[0];
        Check(run.Indices.Length == 60 && run.Vertices[4].Position == new Vector2(86, 6) && run.Colors[1].Add.X == 0.25f);
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        Frame();
        Check(GC.GetAllocatedBytesForCurrentThread() == allocated);
    }

    static int Main(string[] args)
    {
        (samples, keptPack) = (args[0], args[1]);
        foreach (Action test in new Action[] { Errors, Loading, Playing, Drawing }) test();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Check(KineoInfo.HandleCount == 0);
        Console.WriteLine($"kineo {KineoInfo.Version} from C#: {failures} checks failed.");
        return failures;
    }
}
