// kineo for C#. Add this file to a project for .NET 6 or later, set AllowUnsafeBlocks, and put kineo_c.dll or
// libkineo_c.so beside the program. The comments of <kineo/kineo.h> are the reference.
//
// A failure throws KineoException, and a disposed object ObjectDisposedException. A span, and any struct in it, points
// into kineo's memory: use it before that method is next called on that object, or the object is disposed. Those of a
// DrawList also end when the list changes.
#nullable enable
using System;
using System.Collections.Generic;
using System.Drawing;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Kineo.Native;

#pragma warning disable CS0169, CS0414, CS0649 // Only the native library reads or writes many fields.

namespace Kineo;

public enum Status
{
    Ok, BadHandle, BadArgument, NotFound, Refused, BadData, UnknownFormat, FileAccess, OverLimit, OutOfMemory,
    InternalError
}

public enum Blend
{
    Normal, Add, Subtract, Multiply, Screen, Darken, Lighten, Difference, Invert, Overlay, Hardlight, Erase, Alpha
}

public enum Property
{
    X, Y, ScaleX, ScaleY, Rotation, Alpha, Gamma, Saturation, Contrast, Brightness, ColorRed, ColorGreen, ColorBlue,
    Bevel, BevelThickness, BevelRotation, BevelSoftness, BevelRed, BevelGreen, BevelBlue, GodrayFilm, Bloom,
    BloomBrightness, BloomBlur, BloomThreshold, OldFilm, GlitchFilm, DotFilm, RgbFilm, Blur, Shockwave, RadiusAlpha,
    ReflectionFilm
}

[Flags]
public enum PlayFlags { None = 0, Restart = 1, KeepPhase = 2, Loop = 4, Backward = 8, PingPong = 16, Queue = 32 }
public enum EventKind { Authored, FrameChanged, Cycled, Finished, ClipChanged, TweenFinished }
public enum StepKind { To, By, From, Shake, Punch, MoveTo, MoveBy, TintTo, Flash, Wait }
public enum Sampling { Default, Nearest, Bilinear }
public enum CommandKind { Run, BeginLayer, BeginMask, EndLayer }
public enum FilterKind { Blur, Shadow, ColorMatrix }

/// <summary>An error, or a warning if its status is Ok.</summary>
public sealed record Diagnostic(Status Status, string File, int Line, string JsonPath, string Message);

public sealed class KineoException : Exception
{
    internal KineoException(Status status) : base(Text(kineo_message()).TrimEnd()) => Status = status;

    public Status Status { get; }
    public IReadOnlyList<Diagnostic> Diagnostics { get; } = KineoInfo.LastDiagnostics();
}

public static unsafe class KineoInfo
{
    public static string Version => Text(kineo_version());
    public static int HandleCount => (int)kineo_handle_count();

    /// <summary>Those of this thread's last call, such as the warnings of a load that succeeded.</summary>
    public static IReadOnlyList<Diagnostic> LastDiagnostics()
    {
        var all = new List<Diagnostic>();
        for (NativeDiagnostic* d; (d = kineo_diagnostic_at((nuint)all.Count)) != null;)
            all.Add(new(d->Status, Text(d->File), d->Line, Text(d->JsonPath), Text(d->Message)));
        return all;
    }
}

// ---- Values. Their fields are in the order of kineo.h. ----

public readonly record struct SpriteId(ulong Value);
public readonly record struct Contact(SpriteId Hitter, SpriteId Target);
/// <summary>Straight, not premultiplied. It is laid out as MonoGame's Color.</summary>
public readonly record struct Rgba(byte R, byte G, byte B, byte A = 255);
public readonly record struct ColorSwap(Rgba From, Rgba To);
public readonly record struct ColorTransform(Vector4 Mul, Vector4 Add);
public readonly record struct Transform(Vector2 Position, float Rotation, Vector2 Scale);
public readonly record struct Vertex(Vector2 Position, Rgba Color, Vector2 Uv);

/// <summary>Make one with new: default is not valid.</summary>
public unsafe struct Placement
{
    private readonly int size = sizeof(Placement);
    public Vector2 Position = default;
    public float Rotation = 0;
    public Vector2 Scale = Vector2.One;
    public Rgba Tint = new(255, 255, 255);
    private int flipX = 0, flipY = 0;

    public Placement() { }
    public bool FlipX { readonly get => flipX != 0; set => flipX = Bit(value); }
    public bool FlipY { readonly get => flipY != 0; set => flipY = Bit(value); }
}

public readonly struct Playback
{
    private readonly int size;
    public readonly int Clip, Frame;
    private readonly int paused, finished;
    public readonly uint Cycles;
    public readonly double Time, Speed;

    public bool Paused => paused != 0;
    public bool Finished => finished != 0;
}

public readonly unsafe struct AnimationEvent
{
    public readonly SpriteId Sprite;
    public readonly ulong UserData;
    public readonly double At;
    private readonly IntPtr name, payload;
    public readonly EventKind Kind;
    public readonly int Clip, Frame, Track;
    public readonly uint Run;
    private readonly uint reserved;

    public string Name => Text(name);
    public string Payload => Text(payload);
    /// <summary>The name, without allocating.</summary>
    public ReadOnlySpan<byte> Utf8Name => MemoryMarshal.CreateReadOnlySpanFromNullTerminated((byte*)name);
}

/// <summary>One draw call.</summary>
public readonly unsafe struct Run
{
    /// <summary>A key to keep your own textures by, and to give to LoadTexture.</summary>
    public readonly ulong Texture;
    private readonly Vertex* vertices;
    private readonly int* indices;
    private readonly ColorTransform* colors;
    private readonly int vertexCount;
    public readonly int FirstIndex;
    private readonly int indexCount, isMesh;
    public readonly Blend Blend;
    public readonly Sampling Sampling;

    public bool IsMesh => isMesh != 0;
    public ReadOnlySpan<Vertex> Vertices => new(vertices, vertexCount);
    public ReadOnlySpan<int> Indices => new(indices, indexCount);
    /// <summary>Added colour: none, one for a mesh, or one for each quad.</summary>
    public ReadOnlySpan<ColorTransform> Colors => new(colors, colors == null ? 0 : IsMesh ? 1 : indexCount / 6);
}

public readonly unsafe struct ListData
{
    private readonly int size, runCount, vertexCount, indexCount, meshVertexCount, meshIndexCount;
    private readonly Run* runs;
    private readonly Vertex* vertices;
    private readonly int* indices;
    private readonly Vertex* meshVertices;
    private readonly int* meshIndices;

    public ReadOnlySpan<Run> Runs => new(runs, runCount);
    public ReadOnlySpan<Vertex> Vertices => new(vertices, vertexCount);
    public ReadOnlySpan<int> Indices => new(indices, indexCount);
    public ReadOnlySpan<Vertex> MeshVertices => new(meshVertices, meshVertexCount);
    public ReadOnlySpan<int> MeshIndices => new(meshIndices, meshIndexCount);
}

public readonly struct Filter
{
    public readonly FilterKind Kind;
    public readonly Vector2 Blur;
    public readonly int Passes;
    public readonly Vector2 Offset;
    public readonly Rgba Color;
    public readonly float Strength;
    private readonly int inner, knockout, hideObject;
    public readonly Vector4 RedRow, GreenRow, BlueRow;

    public bool Inner => inner != 0;
    public bool Knockout => knockout != 0;
    public bool HideObject => hideObject != 0;
}

public readonly unsafe struct Layer
{
    private readonly Filter* filters;
    private readonly float* effects;
    private readonly int filterCount;
    public readonly float EffectScale;
    public readonly uint Seed;
    private readonly int masked;
    public readonly RectangleF Bounds;
    public readonly ColorTransform Color;
    public readonly Blend Blend;

    public bool Masked => masked != 0;
    public ReadOnlySpan<Filter> Filters => new(filters, filterCount);
    /// <summary>None, or a value for each Property.</summary>
    public ReadOnlySpan<float> Effects => new(effects, effects == null ? 0 : (int)Property.ReflectionFilm + 1);
}

public readonly unsafe struct Command
{
    public readonly CommandKind Kind;
    private readonly Run* run;
    private readonly Layer* layer;

    public Run? Run => run == null ? null : *run;
    public Layer? Layer => layer == null ? null : *layer;
}

public sealed record Clip(string Name, double Duration, RectangleF Bounds, int FrameCount, bool Loop);
public sealed record AssetContents(
    string Name, string Format, bool IsSkeleton, Clip[] Clips, ulong[] Textures, string[] Bones, string[] Sets);
public sealed record LibraryContents(string[] Assets, string[] Graphs, string[] Tweens);
public sealed record Changes(int AssetCount, int GraphCount, string[] TexturePaths, IReadOnlyList<Diagnostic> Diagnostics);
public sealed record TextureDescription(string Path, int Width, int Height, Sampling Sampling);
/// <summary>A polygon, or a circle if it has no vertices.</summary>
public sealed record Shape(string? Name, Vector2 Center, float Radius, Vector2[]? Vertices = null);
public readonly record struct Step(
    StepKind Kind, double Duration, Property Property = default, float Value = 0, Vector2 Point = default,
    Rgba Color = default, string? Ease = null);

public sealed record LoadOptions(
    Files? Files = null, string? Root = null, string? Origin = null, string? Atlas = null, string? Armature = null,
    string? Entry = null, int GridWidth = 0, int GridHeight = 0, float GridFps = 0);

// ---- Objects ----

public abstract class KineoHandle : SafeHandle
{
    private protected KineoHandle() : base(IntPtr.Zero, ownsHandle: true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        kineo_destroy(handle);
        return true;
    }
}

/// <summary>Your own file system, such as MonoGame's TitleContainer.</summary>
public interface IFileSource
{
    bool FileExists(string path);
    /// <summary>The names in a folder, or null if it is not one. Without them, sidecars and atlases are not found.</summary>
    IReadOnlyList<string>? List(string folder);
    Stream Open(string path);
}

public sealed unsafe class Files : KineoHandle
{
    internal static readonly Files Disk = new();

    public static Files CreateMemory() => Checked(kineo_files_create_memory(out var files), files);
    public static Files FromZip(ReadOnlySpan<byte> zip) =>
        Checked(kineo_files_create_zip(in First(zip), Length(zip), out var files), files);
    public void Add(string path, ReadOnlySpan<byte> bytes) =>
        Check(kineo_files_add(this, path, in First(bytes), Length(bytes)));

    /// <summary>An exception from the source counts as a file that is missing or cannot be read.</summary>
    public static Files From(IFileSource source)
    {
        GCHandle user = GCHandle.Alloc(new Adapter(source));
        var callbacks = Sized<FileCallbacks>() with
        {
            User = GCHandle.ToIntPtr(user), Kind = &Kind, Read = &Read, List = &List, Release = &Release
        };
        Status status = kineo_files_create(callbacks, out var files);
        if (status != Status.Ok) user.Free();
        return Checked(status, files);
    }

    private sealed record Adapter(IFileSource Source)
    {
        public IReadOnlyList<string>? Names;
        public IntPtr Name;
    }

    private static Adapter From(IntPtr user) => (Adapter)GCHandle.FromIntPtr(user).Target!;

    [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
    private static int Kind(IntPtr user, IntPtr path)
    {
        IFileSource source = From(user).Source;
        try { return source.FileExists(Text(path)) ? 1 : source.List(Text(path)) != null ? 2 : 0; }
        catch (Exception) { return 0; }
    }

    [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
    private static long Read(IntPtr user, IntPtr path, byte* buffer, nuint capacity)
    {
        try
        {
            using Stream stream = From(user).Source.Open(Text(path));
            var rest = new Span<byte>(buffer, checked((int)capacity));
            for (int count; !rest.IsEmpty && (count = stream.Read(rest)) > 0;) rest = rest[count..];
            if (stream.CanSeek) return stream.Length;
            long length = (long)capacity - rest.Length;
            Span<byte> skipped = stackalloc byte[4096];
            for (int count; (count = stream.Read(skipped)) > 0;) length += count;
            return length;
        }
        catch (Exception) { return -1; }
    }

    [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
    private static IntPtr List(IntPtr user, IntPtr folder, nuint index)
    {
        Adapter adapter = From(user);
        try
        {
            if (index == 0) adapter.Names = adapter.Source.List(Text(folder));
            IntPtr name = Marshal.StringToCoTaskMemUTF8(adapter.Names?.ElementAtOrDefault((int)index));
            Marshal.FreeCoTaskMem(adapter.Name);
            return adapter.Name = name;
        }
        catch (Exception) { return IntPtr.Zero; }
    }

    [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
    private static void Release(IntPtr user)
    {
        Marshal.FreeCoTaskMem(From(user).Name);
        GCHandle.FromIntPtr(user).Free();
    }
}

/// <summary>An asset or a draw list.</summary>
public abstract class TextureOwner : KineoHandle
{
    private protected TextureOwner() { }

    public Image LoadTexture(ulong key, Files? files = null) =>
        Checked(kineo_texture_load(this, key, files ?? Files.Disk, out var image), image);

    public TextureDescription DescribeTexture(ulong key)
    {
        var info = Sized<TextureInfo>();
        Check(kineo_texture_get_info(this, key, ref info));
        return Copied(this, new TextureDescription(Text(info.Path), info.Width, info.Height, info.Sampling));
    }
}

public sealed unsafe class Asset : TextureOwner
{
    public static Asset Load(string path, LoadOptions? options = null)
    {
        using var memory = new CallMemory();
        return Checked(kineo_asset_load(path, memory.Convert(options), out var asset), asset);
    }

    public static Asset Load(ReadOnlySpan<byte> bytes, string path, LoadOptions? options = null)
    {
        using var memory = new CallMemory();
        return Checked(
            kineo_asset_load_bytes(in First(bytes), Length(bytes), path, memory.Convert(options), out var asset), asset);
    }

    public AssetContents GetContents()
    {
        var info = Sized<AssetInfo>();
        Check(kineo_asset_get_info(this, ref info));
        Clip[] clips = Array.ConvertAll(Span(info.Clips, info.ClipCount).ToArray(),
            clip => new Clip(Text(clip.Name), clip.Duration, clip.Bounds, clip.FrameCount, clip.Loop != 0));
        return Copied(this, new AssetContents(Text(info.Name), Text(info.Format), info.IsSkeleton != 0, clips,
            Span(info.Textures, info.TextureCount).ToArray(), Texts(info.Bones, info.BoneCount),
            Texts(info.Sets, info.SetCount)));
    }
}

public sealed class Graph : KineoHandle
{
    internal static readonly Graph None = new();

    public static Graph Load(string path, LoadOptions? options = null)
    {
        using var memory = new CallMemory();
        return Checked(kineo_graph_load(path, memory.Convert(options), out var graph), graph);
    }
}

public sealed class Tween : KineoHandle
{
    public static Tween Load(string path, LoadOptions? options = null)
    {
        using var memory = new CallMemory();
        return Checked(kineo_tween_load(path, memory.Convert(options), out var tween), tween);
    }
}

public sealed unsafe class Library : KineoHandle
{
    public static Library Create(LoadOptions? options = null)
    {
        using var memory = new CallMemory();
        return Checked(kineo_library_create(memory.Convert(options), out var library), library);
    }

    public static Library OpenPack(string path) => Checked(kineo_pack_open(path, out var library), library);
    public static Library OpenPack(ReadOnlySpan<byte> bytes, string path) =>
        Checked(kineo_pack_open_bytes(in First(bytes), Length(bytes), path, out var library), library);

    public string Load(string path) => Copied(this, Text(Checked(kineo_library_load(this, path, out var id), id)));
    public void LoadFolder(string folder = "") => Check(kineo_library_load_folder(this, folder));
    public void UnloadFolder(string folder) => Check(kineo_library_unload_folder(this, folder));
    public Asset GetAsset(string id) => Checked(kineo_library_asset(this, id, out var asset), asset);
    public Graph GetGraph(string id) => Checked(kineo_library_graph(this, id, out var graph), graph);
    public Graph GetGraphFor(string assetId) => Checked(kineo_library_graph_for(this, assetId, out var graph), graph);
    public Tween GetTween(string id) => Checked(kineo_library_tween(this, id, out var tween), tween);

    public LibraryContents GetContents()
    {
        var info = Sized<LibraryInfo>();
        Check(kineo_library_get_info(this, ref info));
        return Copied(this, new LibraryContents(Texts(info.Assets, info.AssetCount), Texts(info.Graphs, info.GraphCount),
            Texts(info.Tweens, info.TweenCount)));
    }

    /// <summary>The targets are worlds, players and renderers. A file that no longer loads is only a diagnostic.</summary>
    public Changes Reload(params KineoHandle[] targets)
    {
        var changes = Sized<NativeChanges>();
        IntPtr[] handles = Array.ConvertAll(targets, target => target.DangerousGetHandle());
        Status status = kineo_library_reload(this, handles, (nuint)handles.Length, ref changes);
        GC.KeepAlive(targets);
        if (status is < Status.BadData or > Status.OverLimit) Check(status);
        return Copied(this, new Changes(changes.AssetCount, changes.GraphCount,
            Texts(changes.TexturePaths, changes.TextureCount), KineoInfo.LastDiagnostics()));
    }
}

public sealed unsafe class Player : KineoHandle
{
    public static Player Create(Asset asset) => Checked(kineo_player_create(asset, out var player), player);

    public void Play(string clip, PlayFlags flags = 0, int repeat = 0, int track = 0, double fade = 0) =>
        Check(kineo_player_play(this, clip, new PlayOptions(sizeof(PlayOptions), flags, repeat, track, fade)));
    public void SetPaused(bool paused) => Check(kineo_player_set_paused(this, paused));
    public void SetSpeed(double speed) => Check(kineo_player_set_speed(this, speed));
    public void Seek(double time) => Check(kineo_player_seek(this, time));
    public ReadOnlySpan<AnimationEvent> Advance(double dt) =>
        Span(kineo_player_advance(this, dt, out var events, out var count), events, count);
    public void Draw(DrawList list, Placement? placement = null) =>
        Check(kineo_player_draw(this, list, placement ?? new()));
    public byte[] Save() =>
        Copied(this, Span(kineo_player_save(this, out var bytes, out var length), bytes, length).ToArray());
    public void Restore(ReadOnlySpan<byte> saved) => Check(kineo_player_restore(this, in First(saved), Length(saved)));

    public Playback GetPlayback()
    {
        var playback = Sized<Playback>();
        return Checked(kineo_player_get_playback(this, ref playback), playback);
    }
}

public sealed unsafe class World : KineoHandle
{
    public static World Create(bool yUp = false, bool ySort = false) =>
        Checked(kineo_world_create(new WorldOptions(sizeof(WorldOptions), Bit(yUp), Bit(ySort)), out var world), world);

    public SpriteId Add(Asset asset, string? clip = null, Placement? placement = null) =>
        Checked(kineo_world_add(this, asset, clip, placement ?? new(), out var sprite), sprite);
    public void Remove(SpriteId sprite) => Check(kineo_world_remove(this, sprite));
    public ReadOnlySpan<SpriteId> GetSprites() =>
        Span(kineo_world_sprites(this, out var sprites, out var count), sprites, count);
    public ReadOnlySpan<AnimationEvent> Advance(double dt) =>
        Span(kineo_world_advance(this, dt, out var events, out var count), events, count);
    public void Draw(DrawList list, float from = 0, float to = 0, RectangleF cullTo = default) =>
        Check(kineo_world_draw(this, list, new DrawOptions(sizeof(DrawOptions), from, to, cullTo)));

    public void CopyFrom(World source) => Check(kineo_world_copy(this, source));
    public byte[] Save(Library library) =>
        Copied(this, Span(kineo_world_save(this, library, out var bytes, out var length), bytes, length).ToArray());
    public void Restore(Library library, ReadOnlySpan<byte> saved) =>
        Check(kineo_world_restore(this, library, in First(saved), Length(saved)));

    // Many sprites in one call.
    public void SetPositions(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<Vector2> positions) =>
        Check(kineo_world_set_positions(this, in First(sprites), in First(positions), Length(sprites, positions)));
    public void SetTransforms(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<Transform> transforms) =>
        Check(kineo_world_set_transforms(this, in First(sprites), in First(transforms), Length(sprites, transforms)));
    public void SetMatrices(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<Matrix3x2> matrices) =>
        Check(kineo_world_set_matrices(this, in First(sprites), in First(matrices), Length(sprites, matrices)));
    public void SetTints(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<Rgba> tints) =>
        Check(kineo_world_set_tints(this, in First(sprites), in First(tints), Length(sprites, tints)));
    public void SetOrders(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<float> orders) =>
        Check(kineo_world_set_orders(this, in First(sprites), in First(orders), Length(sprites, orders)));
    public void PlayClips(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<int> clips) =>
        Check(kineo_world_play_clips(this, in First(sprites), in First(clips), Length(sprites, clips)));

    // One sprite.
    public void Play(SpriteId sprite, string clip, PlayFlags flags = 0, int repeat = 0, int track = 0, double fade = 0) =>
        Check(kineo_sprite_play(this, sprite, clip, new PlayOptions(sizeof(PlayOptions), flags, repeat, track, fade)));
    public void SetPaused(SpriteId sprite, bool paused) => Check(kineo_sprite_set_paused(this, sprite, paused));
    public void SetSpeed(SpriteId sprite, double speed) => Check(kineo_sprite_set_speed(this, sprite, speed));
    public void Seek(SpriteId sprite, double time) => Check(kineo_sprite_seek(this, sprite, time));
    public void OptIn(SpriteId sprite, bool frameChanged, bool cycled) =>
        Check(kineo_sprite_opt_in(this, sprite, frameChanged, cycled));
    public void Freeze(SpriteId sprite, double duration) => Check(kineo_sprite_freeze(this, sprite, duration));
    public void SetUserData(SpriteId sprite, ulong data) => Check(kineo_sprite_set_user_data(this, sprite, data));
    public void SetPosition(SpriteId sprite, Vector2 at) => Check(kineo_sprite_set_position(this, sprite, at.X, at.Y));
    public void SetFlips(SpriteId sprite, bool x, bool y) => Check(kineo_sprite_set_flips(this, sprite, x, y));
    public void SetVisible(SpriteId sprite, bool visible) => Check(kineo_sprite_set_visible(this, sprite, visible));
    public void SetPlacement(SpriteId sprite, Placement at) => Check(kineo_sprite_set_placement(this, sprite, at));
    public void SetPaint(SpriteId sprite, ColorTransform? color, Blend blend = Blend.Normal) =>
        Check(kineo_sprite_set_paint(this, sprite, color ?? new(Vector4.One, Vector4.Zero), blend));
    public void SetPalette(SpriteId sprite, ReadOnlySpan<ColorSwap> swaps) =>
        Check(kineo_sprite_set_palette(this, sprite, in First(swaps), Length(swaps)));
    public void Attach(SpriteId sprite, SpriteId parent, string? point = null) =>
        Check(kineo_sprite_attach(this, sprite, parent, point));
    public void Detach(SpriteId sprite) => Attach(sprite, default);

    public Playback GetPlayback(SpriteId sprite)
    {
        var playback = Sized<Playback>();
        return Checked(kineo_sprite_get_playback(this, sprite, ref playback), playback);
    }

    public Placement GetPlacement(SpriteId sprite)
    {
        var placement = new Placement();
        return Checked(kineo_sprite_get_placement(this, sprite, ref placement), placement);
    }

    // Skeletons.
    public void ClearTrack(SpriteId sprite, int track, double fade = 0) =>
        Check(kineo_skeleton_clear_track(this, sprite, (uint)track, fade));
    public void MixTrack(SpriteId sprite, int track, float weight, bool additive = false) =>
        Check(kineo_skeleton_mix_track(this, sprite, (uint)track, weight, additive));
    public void SetAttachment(SpriteId sprite, string slot, string? attachment) =>
        Check(kineo_skeleton_set_attachment(this, sprite, slot, attachment));
    public void MoveBone(SpriteId sprite, string bone, Vector2 to) =>
        Check(kineo_skeleton_move_bone(this, sprite, bone, to.X, to.Y));
    public void AimBone(SpriteId sprite, string bone, Vector2 at, float weight = 1) =>
        Check(kineo_skeleton_aim_bone(this, sprite, bone, at.X, at.Y, weight));
    public void ResetBone(SpriteId sprite, string bone) => Check(kineo_skeleton_reset_bone(this, sprite, bone));
    public void SetRootBone(SpriteId sprite, string bone) => Check(kineo_skeleton_set_root_bone(this, sprite, bone));
    public Vector2 TakeRootMotion(SpriteId sprite) =>
        Checked(kineo_skeleton_take_root_motion(this, sprite, out var motion), motion);
    public void ResetPhysics(SpriteId sprite) => Check(kineo_skeleton_reset_physics(this, sprite));

    public void Wear(SpriteId sprite, params string[] sets)
    {
        using var memory = new CallMemory();
        Check(kineo_skeleton_wear(this, sprite, Array.ConvertAll(sets, memory.Convert), (nuint)sets.Length));
    }

    // State graphs.
    public void SetGraph(SpriteId sprite, Graph? graph) => Check(kineo_sprite_set_graph(this, sprite, graph ?? Graph.None));
    public void SetParameter(SpriteId sprite, string name, double value) =>
        Check(kineo_sprite_set_number(this, sprite, name, value));
    public void SetParameter(SpriteId sprite, string name, bool value) => SetParameter(sprite, name, Bit(value));
    public void SetParameter(SpriteId sprite, string name, string value) =>
        Check(kineo_sprite_set_text(this, sprite, name, value));
    public void Face(SpriteId sprite, string parameter, Vector2 direction) =>
        Check(kineo_sprite_face(this, sprite, parameter, direction.X, direction.Y));
    public void Fire(SpriteId sprite, string trigger) => Check(kineo_sprite_fire(this, sprite, trigger));
    /// <summary>False if no transition allows it now.</summary>
    public bool Request(SpriteId sprite, string state) =>
        Succeeded(kineo_sprite_request(this, sprite, state), Status.Refused);
    public string GetState(SpriteId sprite) =>
        Copied(this, Text(Checked(kineo_sprite_get_state(this, sprite, out var state), state)));

    // Tweens. Each start returns the run's id.
    public uint StartSteps(SpriteId sprite, ReadOnlySpan<Step> steps, string? tag = null, int repeat = 0,
        bool loop = false, bool pingPong = false)
    {
        using var memory = new CallMemory();
        ReadOnlySpan<NativeStep> native = Array.ConvertAll(steps.ToArray(), step => new NativeStep(
            step.Kind, step.Property, step.Duration, step.Value, step.Point, step.Color, memory.Convert(step.Ease)));
        NativeTweenOptions options = new(sizeof(NativeTweenOptions), repeat, Bit(loop), Bit(pingPong), memory.Convert(tag));
        return Checked(kineo_sprite_start_steps(this, sprite, in First(native), Length(native), options, out var run), run);
    }

    public uint StartTween(SpriteId sprite, Tween tween, int repeat = 0, bool loop = false, bool pingPong = false)
    {
        NativeTweenOptions options = new(sizeof(NativeTweenOptions), repeat, Bit(loop), Bit(pingPong), default);
        return Checked(kineo_sprite_start_tween(this, sprite, tween, options, out var run), run);
    }

    /// <summary>A run of 0 is all of them. False if the run is already over.</summary>
    public bool EndTween(SpriteId sprite, uint run = 0, bool finish = false) =>
        Succeeded(kineo_sprite_end_tween(this, sprite, run, finish), Status.NotFound);
    public void SetProperty(SpriteId sprite, Property property, float value) =>
        Check(kineo_sprite_set_property(this, sprite, property, value));
    public float GetProperty(SpriteId sprite, Property property) =>
        Checked(kineo_sprite_get_property(this, sprite, property, out var value), value);

    // Hit tests.
    public ReadOnlySpan<Contact> Contacts(string? hitterShape, string? targetShape) =>
        Span(kineo_world_contacts(this, hitterShape, targetShape, out var contacts, out var count), contacts, count);
    public SpriteId? Pick(Vector2 at, string? shape = null) =>
        Checked(kineo_world_pick(this, at.X, at.Y, shape, out var sprite), sprite) == default ? null : sprite;
    public void SetTeams(SpriteId sprite, uint own, uint targets) =>
        Check(kineo_sprite_set_teams(this, sprite, own, targets));
    /// <summary>Null if the current frame lacks it.</summary>
    public Matrix3x2? GetPoint(SpriteId sprite, string point) =>
        Succeeded(kineo_sprite_point(this, sprite, point, out var matrix), Status.NotFound) ? matrix : null;
    public RectangleF GetBounds(SpriteId sprite) => Checked(kineo_sprite_bounds(this, sprite, out var bounds), bounds);

    public ReadOnlySpan<SpriteId> Touching(Shape area)
    {
        using var memory = new CallMemory();
        fixed (Vector2* vertices = area.Vertices)
        {
            NativeShape shape = new(
                memory.Convert(area.Name), (IntPtr)vertices, area.Vertices?.Length ?? 0, area.Center, area.Radius);
            return Span(kineo_world_touching(this, shape, out var sprites, out var count), sprites, count);
        }
    }

    public Shape[] GetShapes(SpriteId sprite)
    {
        var all = Span(kineo_sprite_shapes(this, sprite, out var shapes, out var count), shapes, count);
        return Copied(this, Array.ConvertAll(all.ToArray(), shape => new Shape(Text(shape.Name), shape.Center, shape.Radius,
            new ReadOnlySpan<Vector2>((void*)shape.Vertices, shape.VertexCount).ToArray())));
    }
}

public sealed unsafe class DrawList : TextureOwner
{
    public static DrawList Create() => Checked(kineo_list_create(out var list), list);

    public void Clear() => Check(kineo_list_clear(this));
    public void SetView(Matrix3x2 camera, bool yUp = false, bool snap = false) =>
        Check(kineo_list_set_view(this, new NativeView(sizeof(NativeView), Bit(yUp), Bit(snap), (IntPtr)(&camera))));
    public void AddMesh(Asset asset, int texture, ReadOnlySpan<Vertex> vertices, ReadOnlySpan<uint> indices,
        Placement? placement = null) =>
        Check(kineo_list_add_mesh(this, asset, (uint)texture, in First(vertices), Length(vertices), in First(indices),
            Length(indices), placement ?? new()));
    public ReadOnlySpan<Command> GetCommands() =>
        Span(kineo_list_commands(this, out var commands, out var count), commands, count);
    public RectangleF GetBounds() => Checked(kineo_list_bounds(this, out var bounds), bounds);

    public ListData GetData()
    {
        var data = Sized<ListData>();
        return Checked(kineo_list_get_data(this, ref data), data);
    }
}

public sealed unsafe class Image : KineoHandle
{
    public ReadOnlySpan<Rgba> GetPixels(out int width, out int height) =>
        Span(kineo_image_pixels(this, out var pixels, out width, out height), pixels, (nuint)(width * height));
    public static void SavePng(string path, ReadOnlySpan<Rgba> pixels, int width, int height) =>
        Check(kineo_save_png(path, in Picture(pixels, width, height), width, height));
}

/// <summary>The CPU renderer.</summary>
public sealed unsafe class Renderer : KineoHandle
{
    public static Renderer Create(Sampling sampling = Sampling.Default, Files? files = null)
    {
        using var memory = new CallMemory();
        RendererOptions options = new(sizeof(RendererOptions), sampling, memory.Convert(files));
        return Checked(kineo_renderer_create(options, out var renderer), renderer);
    }

    public void SetTexture(string path, ReadOnlySpan<Rgba> pixels, int width, int height) =>
        Check(kineo_renderer_set_texture(this, path, in Picture(pixels, width, height), width, height));
    public void Draw(DrawList list, Span<Rgba> pixels, int width, int height, Rgba background = default) =>
        Check(kineo_renderer_draw(this, list, background, ref Picture(pixels, width, height), width, height));
}

// ---- The C interface ----

/// <summary>Keeps the text and the handles that a struct points to until a call ends.</summary>
internal sealed unsafe class CallMemory : IDisposable
{
    private readonly List<IntPtr> texts = new();
    private Files? held;

    public IntPtr Convert(string? text)
    {
        texts.Add(Marshal.StringToCoTaskMemUTF8(text));
        return texts[^1];
    }

    public IntPtr Convert(Files? files)
    {
        bool added = false;
        files?.DangerousAddRef(ref added);
        held = files;
        return files?.DangerousGetHandle() ?? default;
    }

    public NativeLoadOptions Convert(LoadOptions? given)
    {
        given ??= new();
        return new(sizeof(NativeLoadOptions), given.GridWidth, given.GridHeight, given.GridFps, Convert(given.Files),
            Convert(given.Root), Convert(given.Origin), Convert(given.Atlas), Convert(given.Armature), Convert(given.Entry));
    }

    public void Dispose()
    {
        texts.ForEach(Marshal.FreeCoTaskMem);
        held?.DangerousRelease();
    }
}

internal static unsafe class Native
{
    public static void Check(Status status)
    {
        if (status != Status.Ok) throw new KineoException(status);
    }

    public static T Checked<T>(Status status, T result)
    {
        Check(status);
        return result;
    }

    public static bool Succeeded(Status status, Status expectedFailure) =>
        status != expectedFailure && Checked(status, true);

    /// <summary>Keeps the owner from being collected while the result is copied from its memory.</summary>
    public static T Copied<T>(KineoHandle owner, T result)
    {
        GC.KeepAlive(owner);
        return result;
    }

    public static T Sized<T>() where T : unmanaged
    {
        T value = default;
        *(int*)&value = sizeof(T);
        return value;
    }

    public static int Bit(bool value) => value ? 1 : 0;
    public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";
    public static string[] Texts(IntPtr* first, nuint count) => Array.ConvertAll(Span(first, count).ToArray(), Text);
    public static ReadOnlySpan<T> Span<T>(T* first, nuint count) where T : unmanaged => new(first, checked((int)count));
    public static ReadOnlySpan<T> Span<T>(Status status, T* first, nuint count) where T : unmanaged =>
        Span(first, Checked(status, count));
    public static ref T First<T>(ReadOnlySpan<T> values) => ref MemoryMarshal.GetReference(values);
    public static nuint Length<T>(ReadOnlySpan<T> values) => (nuint)values.Length;
    public static nuint Length<T>(ReadOnlySpan<SpriteId> sprites, ReadOnlySpan<T> values) =>
        sprites.Length == values.Length ? Length(values) : throw new ArgumentException("The spans differ in length.");

    public static ref Rgba Picture(ReadOnlySpan<Rgba> pixels, int width, int height)
    {
        if (pixels.Length != (long)width * height) throw new ArgumentException("There are not width × height pixels.");
        return ref First(pixels);
    }

    public readonly record struct NativeDiagnostic(Status Status, int Line, IntPtr File, IntPtr JsonPath, IntPtr Message);
    public readonly record struct NativeLoadOptions(int Size, int GridWidth, int GridHeight, float GridFps, IntPtr Files,
        IntPtr Root, IntPtr Origin, IntPtr Atlas, IntPtr Armature, IntPtr Entry);
    public readonly record struct NativeClip(IntPtr Name, double Duration, RectangleF Bounds, int FrameCount, int Loop);
    public readonly record struct PlayOptions(int Size, PlayFlags Flags, int Repeat, int Track, double Fade);
    public readonly record struct WorldOptions(int Size, int YUp, int YSort);
    public readonly record struct DrawOptions(int Size, float From, float To, RectangleF CullTo);
    public readonly record struct NativeStep(
        StepKind Kind, Property Property, double Duration, float Value, Vector2 Point, Rgba Color, IntPtr Ease);
    public readonly record struct NativeTweenOptions(int Size, int Repeat, int Loop, int PingPong, IntPtr Tag);
    public readonly record struct NativeShape(IntPtr Name, IntPtr Vertices, int VertexCount, Vector2 Center, float Radius);
    public readonly record struct NativeView(int Size, int YUp, int Snap, IntPtr Camera);
    public readonly record struct RendererOptions(int Size, Sampling Sampling, IntPtr Files);
    // Only its first members, which its size allows.
    public readonly record struct TextureInfo(int Size, int Width, int Height, Sampling Sampling, IntPtr Path);

    public struct FileCallbacks
    {
        public int Size;
        public IntPtr User;
        public delegate* unmanaged[Cdecl]<IntPtr, IntPtr, int> Kind;
        public delegate* unmanaged[Cdecl]<IntPtr, IntPtr, byte*, nuint, long> Read;
        public delegate* unmanaged[Cdecl]<IntPtr, IntPtr, nuint, IntPtr> List;
        public delegate* unmanaged[Cdecl]<IntPtr, void> Release;
    }

    public struct AssetInfo
    {
        public int Size, IsSkeleton;
        public IntPtr Name, Format;
        public NativeClip* Clips;
        public nuint ClipCount;
        public ulong* Textures;
        public nuint TextureCount;
        public IntPtr* Bones;
        public nuint BoneCount;
        public IntPtr* Sets;
        public nuint SetCount;
    }

    public struct LibraryInfo
    {
        public uint Size, AssetCount, GraphCount, TweenCount;
        public IntPtr* Assets, Graphs, Tweens;
    }

    public struct NativeChanges
    {
        public int Size, AssetCount, GraphCount;
        public uint TextureCount;
        public IntPtr* TexturePaths;
    }

    private const string Dll = "kineo_c";
    private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    [DllImport(Dll)] public static extern IntPtr kineo_version();
    [DllImport(Dll)] public static extern IntPtr kineo_message();
    [DllImport(Dll)] public static extern NativeDiagnostic* kineo_diagnostic_at(nuint index);
    [DllImport(Dll)] public static extern void kineo_destroy(IntPtr handle);
    [DllImport(Dll)] public static extern nuint kineo_handle_count();
    [DllImport(Dll)] public static extern Status kineo_files_create(in FileCallbacks callbacks, out Files files);
    [DllImport(Dll)] public static extern Status kineo_files_create_zip(in byte bytes, nuint length, out Files files);
    [DllImport(Dll)] public static extern Status kineo_files_create_memory(out Files files);
    [DllImport(Dll)] public static extern Status kineo_files_add(Files files, [MarshalAs(Utf8)] string? path,
        in byte bytes, nuint length);
    [DllImport(Dll)] public static extern Status kineo_asset_load([MarshalAs(Utf8)] string? path,
        in NativeLoadOptions options, out Asset asset);
    [DllImport(Dll)] public static extern Status kineo_asset_load_bytes(in byte bytes, nuint length,
        [MarshalAs(Utf8)] string? path, in NativeLoadOptions options, out Asset asset);
    [DllImport(Dll)] public static extern Status kineo_graph_load([MarshalAs(Utf8)] string? path,
        in NativeLoadOptions options, out Graph graph);
    [DllImport(Dll)] public static extern Status kineo_tween_load([MarshalAs(Utf8)] string? path,
        in NativeLoadOptions options, out Tween tween);
    [DllImport(Dll)] public static extern Status kineo_asset_get_info(Asset asset, ref AssetInfo info);
    [DllImport(Dll)] public static extern Status kineo_pack_open([MarshalAs(Utf8)] string? path, out Library library);
    [DllImport(Dll)] public static extern Status kineo_pack_open_bytes(in byte bytes, nuint length,
        [MarshalAs(Utf8)] string? path, out Library library);
    [DllImport(Dll)] public static extern Status kineo_library_create(in NativeLoadOptions options,
        out Library library);
    [DllImport(Dll)] public static extern Status kineo_library_load(Library library, [MarshalAs(Utf8)] string? path,
        out IntPtr id);
    [DllImport(Dll)] public static extern Status kineo_library_load_folder(Library library,
        [MarshalAs(Utf8)] string? folder);
    [DllImport(Dll)] public static extern Status kineo_library_unload_folder(Library library,
        [MarshalAs(Utf8)] string? folder);
    [DllImport(Dll)] public static extern Status kineo_library_reload(Library library, IntPtr[] targets,
        nuint targetCount, ref NativeChanges changes);
    [DllImport(Dll)] public static extern Status kineo_library_get_info(Library library, ref LibraryInfo info);
    [DllImport(Dll)] public static extern Status kineo_library_asset(Library library, [MarshalAs(Utf8)] string? id,
        out Asset asset);
    [DllImport(Dll)] public static extern Status kineo_library_graph(Library library, [MarshalAs(Utf8)] string? id,
        out Graph graph);
    [DllImport(Dll)] public static extern Status kineo_library_tween(Library library, [MarshalAs(Utf8)] string? id,
        out Tween tween);
    [DllImport(Dll)] public static extern Status kineo_library_graph_for(Library library,
        [MarshalAs(Utf8)] string? assetId, out Graph graph);
    [DllImport(Dll)] public static extern Status kineo_player_create(Asset asset, out Player player);
    [DllImport(Dll)] public static extern Status kineo_player_play(Player player, [MarshalAs(Utf8)] string? clip,
        in PlayOptions options);
    [DllImport(Dll)] public static extern Status kineo_player_set_paused(Player player, bool paused);
    [DllImport(Dll)] public static extern Status kineo_player_set_speed(Player player, double speed);
    [DllImport(Dll)] public static extern Status kineo_player_seek(Player player, double time);
    [DllImport(Dll)] public static extern Status kineo_player_advance(Player player, double dt,
        out AnimationEvent* events, out nuint count);
    [DllImport(Dll)] public static extern Status kineo_player_get_playback(Player player, ref Playback playback);
    [DllImport(Dll)] public static extern Status kineo_player_draw(Player player, DrawList list,
        in Placement placement);
    [DllImport(Dll)] public static extern Status kineo_player_save(Player player, out byte* bytes, out nuint length);
    [DllImport(Dll)] public static extern Status kineo_player_restore(Player player, in byte bytes, nuint length);
    [DllImport(Dll)] public static extern Status kineo_world_create(in WorldOptions options, out World world);
    [DllImport(Dll)] public static extern Status kineo_world_add(World world, Asset asset,
        [MarshalAs(Utf8)] string? clip, in Placement placement, out SpriteId sprite);
    [DllImport(Dll)] public static extern Status kineo_world_remove(World world, SpriteId sprite);
    [DllImport(Dll)] public static extern Status kineo_world_sprites(World world, out SpriteId* sprites,
        out nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_advance(World world, double dt, out AnimationEvent* events,
        out nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_draw(World world, DrawList list, in DrawOptions options);
    [DllImport(Dll)] public static extern Status kineo_world_copy(World world, World source);
    [DllImport(Dll)] public static extern Status kineo_world_save(World world, Library library, out byte* bytes,
        out nuint length);
    [DllImport(Dll)] public static extern Status kineo_world_restore(World world, Library library, in byte bytes,
        nuint length);
    [DllImport(Dll)] public static extern Status kineo_world_set_positions(World world, in SpriteId sprites,
        in Vector2 positions, nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_set_transforms(World world, in SpriteId sprites,
        in Transform transforms, nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_set_matrices(World world, in SpriteId sprites,
        in Matrix3x2 matrices, nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_set_tints(World world, in SpriteId sprites, in Rgba tints,
        nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_set_orders(World world, in SpriteId sprites,
        in float orders, nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_play_clips(World world, in SpriteId sprites, in int clips,
        nuint count);
    [DllImport(Dll)] public static extern Status kineo_sprite_play(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? clip, in PlayOptions options);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_paused(World world, SpriteId sprite, bool paused);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_speed(World world, SpriteId sprite, double speed);
    [DllImport(Dll)] public static extern Status kineo_sprite_seek(World world, SpriteId sprite, double time);
    [DllImport(Dll)] public static extern Status kineo_sprite_get_playback(World world, SpriteId sprite,
        ref Playback playback);
    [DllImport(Dll)] public static extern Status kineo_sprite_opt_in(World world, SpriteId sprite, bool frameChanged,
        bool cycled);
    [DllImport(Dll)] public static extern Status kineo_sprite_freeze(World world, SpriteId sprite, double duration);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_user_data(World world, SpriteId sprite,
        ulong userData);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_position(World world, SpriteId sprite, float x,
        float y);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_flips(World world, SpriteId sprite, bool x, bool y);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_visible(World world, SpriteId sprite, bool visible);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_placement(World world, SpriteId sprite,
        in Placement placement);
    [DllImport(Dll)] public static extern Status kineo_sprite_get_placement(World world, SpriteId sprite,
        ref Placement placement);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_paint(World world, SpriteId sprite,
        in ColorTransform color, Blend blend);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_palette(World world, SpriteId sprite,
        in ColorSwap swaps, nuint count);
    [DllImport(Dll)] public static extern Status kineo_sprite_attach(World world, SpriteId sprite, SpriteId parent,
        [MarshalAs(Utf8)] string? point);
    [DllImport(Dll)] public static extern Status kineo_skeleton_clear_track(World world, SpriteId sprite, uint track,
        double fade);
    [DllImport(Dll)] public static extern Status kineo_skeleton_mix_track(World world, SpriteId sprite, uint track,
        float weight, bool additive);
    [DllImport(Dll)] public static extern Status kineo_skeleton_wear(World world, SpriteId sprite, IntPtr[] sets,
        nuint count);
    [DllImport(Dll)] public static extern Status kineo_skeleton_set_attachment(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? slot, [MarshalAs(Utf8)] string? attachment);
    [DllImport(Dll)] public static extern Status kineo_skeleton_move_bone(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? bone, float x, float y);
    [DllImport(Dll)] public static extern Status kineo_skeleton_aim_bone(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? bone, float x, float y, float weight);
    [DllImport(Dll)] public static extern Status kineo_skeleton_reset_bone(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? bone);
    [DllImport(Dll)] public static extern Status kineo_skeleton_set_root_bone(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? bone);
    [DllImport(Dll)] public static extern Status kineo_skeleton_take_root_motion(World world, SpriteId sprite,
        out Vector2 motion);
    [DllImport(Dll)] public static extern Status kineo_skeleton_reset_physics(World world, SpriteId sprite);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_graph(World world, SpriteId sprite, Graph graph);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_number(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? parameter, double value);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_text(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? parameter, [MarshalAs(Utf8)] string? value);
    [DllImport(Dll)] public static extern Status kineo_sprite_face(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? parameter, float x, float y);
    [DllImport(Dll)] public static extern Status kineo_sprite_fire(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? trigger);
    [DllImport(Dll)] public static extern Status kineo_sprite_request(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? state);
    [DllImport(Dll)] public static extern Status kineo_sprite_get_state(World world, SpriteId sprite, out IntPtr state);
    [DllImport(Dll)] public static extern Status kineo_sprite_start_steps(World world, SpriteId sprite,
        in NativeStep steps, nuint count, in NativeTweenOptions options, out uint run);
    [DllImport(Dll)] public static extern Status kineo_sprite_start_tween(World world, SpriteId sprite, Tween tween,
        in NativeTweenOptions options, out uint run);
    [DllImport(Dll)] public static extern Status kineo_sprite_end_tween(World world, SpriteId sprite, uint run,
        bool finish);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_property(World world, SpriteId sprite,
        Property property, float value);
    [DllImport(Dll)] public static extern Status kineo_sprite_get_property(World world, SpriteId sprite,
        Property property, out float value);
    [DllImport(Dll)] public static extern Status kineo_world_contacts(World world,
        [MarshalAs(Utf8)] string? hitterShape, [MarshalAs(Utf8)] string? targetShape, out Contact* contacts,
        out nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_touching(World world, in NativeShape area,
        out SpriteId* sprites, out nuint count);
    [DllImport(Dll)] public static extern Status kineo_world_pick(World world, float x, float y,
        [MarshalAs(Utf8)] string? shape, out SpriteId sprite);
    [DllImport(Dll)] public static extern Status kineo_sprite_set_teams(World world, SpriteId sprite, uint own,
        uint targets);
    [DllImport(Dll)] public static extern Status kineo_sprite_shapes(World world, SpriteId sprite,
        out NativeShape* shapes, out nuint count);
    [DllImport(Dll)] public static extern Status kineo_sprite_point(World world, SpriteId sprite,
        [MarshalAs(Utf8)] string? point, out Matrix3x2 matrix);
    [DllImport(Dll)] public static extern Status kineo_sprite_bounds(World world, SpriteId sprite,
        out RectangleF bounds);
    [DllImport(Dll)] public static extern Status kineo_list_create(out DrawList list);
    [DllImport(Dll)] public static extern Status kineo_list_clear(DrawList list);
    [DllImport(Dll)] public static extern Status kineo_list_set_view(DrawList list, in NativeView view);
    [DllImport(Dll)] public static extern Status kineo_list_add_mesh(DrawList list, Asset asset, uint texture,
        in Vertex vertices, nuint vertexCount, in uint indices, nuint indexCount, in Placement placement);
    [DllImport(Dll)] public static extern Status kineo_list_get_data(DrawList list, ref ListData data);
    [DllImport(Dll)] public static extern Status kineo_list_commands(DrawList list, out Command* commands,
        out nuint count);
    [DllImport(Dll)] public static extern Status kineo_list_bounds(DrawList list, out RectangleF bounds);
    [DllImport(Dll)] public static extern Status kineo_texture_get_info(KineoHandle owner, ulong key,
        ref TextureInfo info);
    [DllImport(Dll)] public static extern Status kineo_texture_load(KineoHandle owner, ulong key, Files files,
        out Image image);
    [DllImport(Dll)] public static extern Status kineo_image_pixels(Image image, out Rgba* pixels, out int width,
        out int height);
    [DllImport(Dll)] public static extern Status kineo_save_png([MarshalAs(Utf8)] string? path, in Rgba pixels,
        int width, int height);
    [DllImport(Dll)] public static extern Status kineo_renderer_create(in RendererOptions options,
        out Renderer renderer);
    [DllImport(Dll)] public static extern Status kineo_renderer_set_texture(Renderer renderer,
        [MarshalAs(Utf8)] string? path, in Rgba pixels, int width, int height);
    [DllImport(Dll)] public static extern Status kineo_renderer_draw(Renderer renderer, DrawList list,
        in Rgba background, ref Rgba pixels, int width, int height);
}
