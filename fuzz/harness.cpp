#include "fuzz/harness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "kineo/formats/achx.hpp"
#include "kineo/formats/pack.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/scene/scene_player.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "kineo/world/graphs.hpp"

namespace kineo::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr Size canvas_size{24, 16};
constexpr std::array<Flicks, 4> steps{0ms, 130ms, 700ms, 9h};

void require(bool holds, const char* invariant) {
    if (!holds) throw std::logic_error{invariant};
}

/// Calls `use` with the first and the last index only, which keeps a run short for any file.
template <class Use>
void use_first_and_last(std::size_t count, const Use& use) {
    if (count > 0) use(0);
    if (count > 1) use(count - 1);
}

Asset make_figure() {
    AssetBuilder builder;
    builder.textures.push_back({"figure", {4, 4}, std::make_shared<Image>(Size{4, 4}, white)});
    builder.regions.push_back({TextureId{0}, {0, 0, 4, 4}});
    FrameDraft frame;
    frame.duration = 100ms;
    frame.parts.push_back({.region = RegionId{0}});
    for (const char* name : {"Idle", "Walk"}) builder.clips.push_back({.name = name, .frames = {frame, frame}});
    return *builder.build();
}

void require_finite(const Affine& m) {
    const std::array numbers{m.a, m.b, m.c, m.d, m.tx, m.ty};
    require(std::ranges::all_of(numbers, [](float x) { return std::isfinite(x); }), "numbers are finite");
}

void require_finite_parts(const Asset& asset) {
    for (const Clip& clip : asset.clips()) {
        for (const Frame& frame : asset.frames(clip)) {
            for (const Part& part : asset.parts(frame)) require_finite(part.matrix);
        }
    }
}

}  // namespace

Harness::Harness(const LoadOptions& options)
    : options_{options}, renderer_{{.files = options.files, .limits = options.limits}}, figure_{make_figure()} {}

bool Harness::run(std::string_view path) {
    renderer_.forget_texture(path);
    if (is_pack(path, *options_.files)) return run_pack(path);
    const Result<Document> document = load_document(path, options_, [](std::string_view /*line*/) {});
    require(static_cast<bool>(document) != document.diagnostics().has_errors(), "a refusal has an error");
    for (const Diagnostic& diagnostic : document.diagnostics()) {
        require(!diagnostic.message.empty(), "a diagnostic names its cause");
    }
    if (!document) return false;
    std::visit([this](const auto& content) { use(content); }, document->content);
    if (document->format.starts_with("FlatRedBall")) edit_chains(path);
    if (document->format == "Picture") decode_twice(path);
    return true;
}

bool Harness::run_pack(std::string_view path) {
    const Result<Pack> pack = load_pack(path, options_);
    require(static_cast<bool>(pack) != pack.diagnostics().has_errors(), "a refusal has an error");
    if (!pack) return false;
    for (const auto& [id, entry] : pack->assets) {
        use(entry.content);
        require(static_cast<bool>(AssetBuilder::from(entry.content).build(options_.limits)), "what opens can be built");
    }
    for (const auto& [id, entry] : pack->graphs) use(entry.content);
    for (const auto& [id, entry] : pack->tweens) use(entry.content);
    require(static_cast<bool>(write_pack(*pack, path)), "what opens can be written");
    return true;
}

void Harness::use(const Asset& asset) {
    require_finite_parts(asset);
    use_first_and_last(asset.clips().size(), [&](std::size_t clip) { play(asset, static_cast<ClipId>(clip)); });
    if (asset.skeleton() != nullptr) play_skeleton(asset);
}

/// Fades from the first clip to the last, wearing the last attachment set.
void Harness::play_skeleton(const Asset& asset) {
    const Skeleton& skeleton = *asset.skeleton();
    SkeletonPlayer player{asset};
    if (!skeleton.sets.empty()) player.wear({skeleton.name(skeleton.sets.back())});
    SkeletonPose pose;
    for (const Flicks step : {0ms, 130ms, 500ms, 500ms}) {
        player.advance(step);
        player.pose(pose);
        for (const Affine& matrix : pose.world) require_finite(matrix);
        for (const SlotId slot : pose.shown().draw_order) std::ignore = pose.vertices(slot);
        player.play(static_cast<ClipId>(asset.clips().size() - 1), {.fade = 200ms});
    }
    DrawList list;
    list.add(pose);
    render(list);
    require(static_cast<bool>(SkeletonPlayer{asset}.restore(player.state())), "a player's own state can be restored");
}

void Harness::play(const Asset& asset, ClipId clip) {
    Player player{asset};
    player.play(clip, {.restart = true});
    World world;
    const SpriteId sprite = world.add(asset, {.clip = clip});
    world.add(asset, {.clip = clip, .play = {.direction = Direction::ping_pong}, .speed = -1.5, .visible = false});

    Events events;
    DrawList list{View::showing(asset.bounds(asset.clip(clip)), canvas_size)};
    for (const Flicks step : steps) {
        player.advance(step, events);
        world.advance(step);
        require(world.frame(sprite) == player.frame() || player.pose().clip() == ClipId::none,
                "a world plays as a player does");
        world.draw(list);
    }
    list.set_view({});
    list.add(player.pose(), {.layout = {.size = Vec2{20, 12}, .nine_slice = NineSlice{.tile = true}}});
    render(list);
    std::ignore = world.overlapping(PlacedShape{});
    require(static_cast<bool>(Player{asset}.restore(player.state())), "a player's own state can be restored");
}

void Harness::use(const Tween& tween) {
    World world;
    const SpriteId sprite = world.add(figure_, {.position = {8, 8}});
    world.start_tween(sprite, tween, {.repeat = 2, .ping_pong = true});
    Tweener tweener;
    tweener.start(tween, {.loop = true});

    DrawList list;
    for (const Flicks step : {Flicks{}, tween.duration() / 2, tween.duration()}) {
        tweener.advance(step);
        world.advance(step);
        world.draw(list);
    }
    list.add(Pose{figure_, ClipId{0}, 0}, {.properties = tween.sample(tweener.properties(), tween.duration())});
    render(list);
    require(static_cast<bool>(Tweener{}.restore(tweener.save(), {&tween, 1})), "a saved tweener can be restored");
}

void Harness::use(const TweenTable& table) {
    use_first_and_last(table.size(), [&](std::size_t index) { use(table[index].tween); });
}

void Harness::use(const Scene& scene) {
    ScenePlayer player{scene};
    DrawList list{View::showing(stage_area, canvas_size)};
    for (const Flicks time : {scene.duration / 2, scene.duration, scene.duration / 5}) {
        player.seek(time);
        player.draw(list);
    }
    render(list);
}

void Harness::use(const Graph& graph) {
    std::ignore = graph.check(figure_);
    std::ignore = to_dot(graph);
    Animator animator{graph};
    Player player{figure_};
    const auto tick = [&] {
        animator.update(player);
        player.advance(130ms);
    };
    tick();
    for (const Parameter& parameter : graph.definition().parameters) {
        std::ignore = animator.set(parameter.name, true) || animator.set(parameter.name, 3) ||
                      animator.set(parameter.name, "Walk");
        tick();
    }
    for (const GraphState& state : graph.definition().states) {
        animator.request(state.name);
        tick();
    }
    DrawList list;
    list.add(player.pose());
    render(list);
    require(static_cast<bool>(Animator{graph}.restore(animator.save())), "a saved animator can be restored");
}

void Harness::render(const DrawList& list) {
    std::ignore = list.bounds();
    Canvas canvas{canvas_size};
    std::ignore = renderer_.render(list, canvas);  // May fail: a texture can be missing, or a layer over the limit.
}

void Harness::decode_twice(std::string_view path) const {
    const Result<Image> first = load_image(path, *options_.files, options_.limits);
    if (!first) return;
    const Result<Image> second = load_image(path, *options_.files, options_.limits);
    require(second && *first == *second, "pixels depend on the file alone");
}

void Harness::edit_chains(std::string_view path) const {
    Result<achx::Document> document = achx::load(path, options_);
    if (!document) return;
    const achx::Dialect dialect = document->source.dialect().value_or(achx::Dialect::xml);
    const Result<std::string> untouched = achx::to_text(*document, dialect);
    require(untouched && *untouched == *read_file(path, *options_.files), "an untouched document keeps its bytes");

    std::ranges::reverse(document->chains);
    for (achx::Chain& chain : document->chains) {
        chain.loop = !chain.loop;
        if (!chain.frames.empty()) chain.frames.front() = chain.frames.back();
        chain.frames.push_back({.texture = "new.png", .length = 1});
    }
    for (const achx::Dialect written : {achx::Dialect::xml, achx::Dialect::json}) {
        if (const Result<std::string> text = achx::to_text(*document, written)) {
            require(static_cast<bool>(achx::load_bytes(*text, path)), "what is written can be read");
        }
    }
}

}  // namespace kineo::fuzz
