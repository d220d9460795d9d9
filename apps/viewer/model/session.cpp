#include "model/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kineo/model/asset_builder.hpp"
#include "whole_picture.hpp"

namespace kineo::viewer {
namespace {

/// For a keyframe file to move while no asset is open: a figure of about the size that such files are made for.
const Asset& stand_in() {
    static const Asset figure = [] {
        Image image{{360, 600}};
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const double head = 110 - std::hypot(x - 180, y - 112);
                const double body = 178 - std::hypot(x - 180, std::min(y - 420, 0));
                const double cover = std::clamp(std::max(head, body), 0.0, 1.0);
                image.at(x, y) = {240, static_cast<std::uint8_t>(170 - y / 8), 70,
                                  static_cast<std::uint8_t>(255 * cover)};
            }
        }
        const Size size = image.size();
        return cli::whole_picture({"Stand-in", size, std::make_shared<const Image>(std::move(image))});
    }();
    return figure;
}

/// Clips of about one size share a frame, so that going from one to another does not move the camera.
Rect area_around(const Clip& clip, const Asset& asset, bool any_clip_may_play) {
    const Rect own = asset.bounds(clip);
    Rect all;
    for (const Clip& other : asset.clips()) all = unite(all, asset.bounds(other));
    const bool similar = own.width * 3 >= all.width && own.height * 2 >= all.height;
    return similar || any_clip_may_play || own.empty() ? all : own;
}

Framing framing_of(const Playback& playback) {
    if (playback.scene() != nullptr) return {.area = stage_area, .fill = 0.96F};
    const Clip* clip = playback.clip();
    if (clip == nullptr) return {};

    constexpr int samples = 32;
    std::vector<cli::Shot> shots;
    shots.reserve(samples + 1);
    for (int i = 0; i <= samples; ++i)
        shots.push_back({std::max(clip->duration, playback.motion_length()) / samples * i});
    Playback unmoved = playback;
    unmoved.set_tween({});
    DrawList list;
    const Asset& asset = playback.player().asset();
    Framing framing{.area = area_around(*clip, asset, playback.follows_graph()),
                    .pixel_art = !asset.anchor() && cli::is_blocky(unmoved.subject(), shots, list)};
    if (playback.tween()) framing.area = unite(framing.area, cli::extent_of(playback.subject(), shots));
    return framing;
}

/// A graph's path for its asset starts at the root. Without one, that is taken to be a folder that the graph is in.
std::string find_asset(const WatchedFile& graph_file, const std::string& asset) {
    const LoadOptions& options = graph_file.options();
    if (!options.root.empty()) return options.root + '/' + asset;
    for (std::string folder = graph_file.path(); folder.find('/') != std::string::npos;) {
        folder.resize(folder.rfind('/'));
        std::string path = folder + '/';
        path += asset;
        if (options.files->kind(path) != Files::Kind::missing) return path;
    }
    return asset;
}

}  // namespace

Session::Session(LoadOptions options, Log log) : options_{std::move(options)}, log_{std::move(log)} {}

void Session::open(const std::string& path) {
    LoadOptions lasting{
        .root = options_.root, .files = options_.files, .limits = options_.limits, .gum_colors = options_.gum_colors};
    adopt({path, std::exchange(options_, std::move(lasting)), log_});
}

void Session::adopt(WatchedFile file) {
    unopened_.reset();
    if (!file.loaded()) {
        unopened_ = std::move(file);
        return sync();
    }
    if (const auto* asset = file.as<Asset>()) {
        const bool graph_fits = !graph_ || !subject_ || !graph_->as<Graph>()->check(*asset).has_errors();
        if (!graph_fits) graph_.reset();
        subject_ = std::move(file);
        playback.clear();
    } else if (file.as<Scene>() != nullptr) {
        keyframes_.reset();
        graph_.reset();
        subject_ = std::move(file);
        playback.clear();
    } else {
        if (playback.scene() != nullptr) {
            subject_.reset();
            playback.clear();
        }
        if (file.as<Graph>() != nullptr) {
            adopt_graph(std::move(file));
        } else {
            keyframes_ = std::move(file);
        }
    }
    sync();
    playback.rewind();
    playback.play();
    fit();
}

void Session::adopt_graph(WatchedFile file) {
    const std::string& asset = file.as<Graph>()->definition().asset_path;
    if (!subject_ && !asset.empty()) {
        WatchedFile named{find_asset(file, asset), options_, log_};
        if (named.as<Asset>() != nullptr)
            subject_ = std::move(named);
        else if (!named.loaded())
            unopened_ = std::move(named);
    }
    graph_ = std::move(file);
    playback.set_graph({});
}

void Session::close_keyframes() {
    keyframes_.reset();
    sync();
    camera.aim(framing_of(playback));
}

void Session::close_graph() {
    graph_.reset();
    sync();
}

bool Session::refresh() {
    bool changed = false;
    for (std::optional<WatchedFile>* file : {&subject_, &keyframes_, &graph_}) changed |= *file && (*file)->refresh();
    if (changed) sync();
    if (unopened_ && unopened_->refresh()) {
        adopt(*std::move(unopened_));
        changed = true;
    }
    if (changed && camera.framing().area.empty()) camera.aim(framing_of(playback));
    return changed;
}

void Session::sync() {
    const Asset* asset = subject_ ? subject_->as<Asset>() : nullptr;
    const Scene* scene = subject_ ? subject_->as<Scene>() : nullptr;
    if (scene != nullptr) playback.set_scene(*scene);
    playback.set_asset(asset != nullptr ? *asset : keyframes_ ? stand_in() : Asset{});
    playback.set_tween(chosen_tween());
    playback.set_graph(graph_ ? *graph_->as<Graph>() : Graph{});

    diagnostics_ = {};
    for (const WatchedFile* file : {subject(), keyframes(), graph()}) {
        if (file != nullptr) diagnostics_.add(file->diagnostics());
    }
    outdated_ = diagnostics_.has_errors();
    if (asset != nullptr && graph_) diagnostics_.add(playback.animator().graph().check(*asset));
    if (unopened_) diagnostics_.add(unopened_->diagnostics());
}

Tween Session::chosen_tween() {
    if (!keyframes_) return {};
    if (const auto* tween = keyframes_->as<Tween>()) return *tween;
    const TweenTable& table = *keyframes_->as<TweenTable>();
    if (table.empty()) return {};
    auto chosen = std::ranges::find(table, tween_name_, &NamedTween::name);
    if (chosen == table.end()) chosen = table.begin();
    tween_name_ = chosen->name;
    return chosen->tween;
}

void Session::select(ClipId clip) {
    playback.select(clip);
    camera.aim(framing_of(playback));
}

void Session::select_neighbour(int places) {
    const std::ptrdiff_t count = std::ssize(playback.player().asset().clips());
    if (playback.clip() == nullptr) return;
    select(
        static_cast<ClipId>((static_cast<std::ptrdiff_t>(playback.player().clip()) + places % count + count) % count));
}

void Session::select_symbol(const std::string& symbol) {
    if (!subject_) return;
    const LoadOptions before = subject_->options();
    if (playback.player().asset().find(symbol) == ClipId::none) {
        LoadOptions options = before;
        options.symbols.push_back(symbol);
        reload_subject(std::move(options));
    }
    if (const ClipId clip = playback.player().asset().find(symbol); clip != ClipId::none) return select(clip);
    subject_->reload(before);  // The diagnostics still say why.
}

void Session::select_tween(const std::string& name) {
    tween_name_ = name;
    sync();
    playback.rewind();
    playback.play();
    camera.aim(framing_of(playback));
}

void Session::set_grid(const std::optional<ImageGrid>& grid) {
    if (!subject_) return;
    LoadOptions options = subject_->options();
    options.grid = grid;
    reload_subject(std::move(options));
    fit();
}

void Session::reload_subject(LoadOptions options) {
    if (subject_) subject_->reload(std::move(options));
    sync();
}

void Session::fit() {
    camera.aim(framing_of(playback));
    camera.fit();
}

const WatchedFile* Session::main_file() const {
    if (subject_) return subject();
    return keyframes_ ? keyframes() : graph();
}

const Pictures& Session::pictures() const {
    static const Pictures none;
    return subject_ ? subject_->pictures() : none;
}

}  // namespace kineo::viewer
