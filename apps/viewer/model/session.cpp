#include "model/session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image_asset.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/model/skeleton.hpp"
#include "model/framing.hpp"

namespace kineo::viewer {
namespace {

/// What a keyframe file moves while no asset is open. Its size is typical of a WebGAL figure.
const Asset& placeholder_figure() {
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
        return cli::image_asset({"Stand-in", size, std::make_shared<const Image>(std::move(image))});
    }();
    return figure;
}

std::ptrdiff_t filled_slots(const Playback& playback) {
    return std::ranges::count_if(playback.skeleton_pose().local.attachments,
                                 [](AttachmentId shown) { return shown != AttachmentId::none; });
}

/// Wears the first skin if the skeleton has empty slots that it fills.
void wear_a_skin(Playback& playback) {
    const Skeleton* skeleton = playback.player().asset().skeleton();
    if (skeleton == nullptr || !playback.skeleton_options().skins.empty()) return;
    const std::size_t first = skeleton->default_set == AttachmentSetId{0} ? 1 : 0;
    if (first >= skeleton->sets.size()) return;
    Playback dressed = playback;
    dressed.set_skeleton_options({.skins = {std::string{skeleton->name(skeleton->sets[first])}}});
    if (filled_slots(dressed) > filled_slots(playback)) playback = std::move(dressed);
}

void add_new(const Diagnostics& some, Diagnostics& all) {
    for (const Diagnostic& diagnostic : some) {
        if (std::ranges::count(all, diagnostic.message, &Diagnostic::message) == 0) all.add(diagnostic);
    }
}

/// A graph's asset path is relative to the root. Without a root, each folder above the graph is tried.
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
    LoadOptions shared_options{
        .root = options_.root, .files = options_.files, .limits = options_.limits, .gum_colors = options_.gum_colors};
    install({path, std::exchange(options_, std::move(shared_options)), log_});
}

void Session::install(WatchedFile file) {
    failed_file_.reset();
    if (!file.loaded()) {
        failed_file_ = std::move(file);
        return sync();
    }
    if (file.as<Asset>() != nullptr || file.as<Scene>() != nullptr) {
        if (unsaved()) {
            waiting_ = std::move(file);
            return sync();
        }
        editor_.reset();
        if (graph_ && graph_->path() == sidecar_graph_) graph_.reset();
        sidecar_graph_.clear();
    }
    if (const auto* asset = file.as<Asset>()) {
        const bool graph_fits = !graph_ || !content_ || !graph_->as<Graph>()->check(*asset).has_errors();
        if (!graph_fits) graph_.reset();
        content_ = std::move(file);
        playback.clear();
        install_sidecar_graph();
    } else if (file.as<Scene>() != nullptr) {
        keyframes_.reset();
        graph_.reset();
        content_ = std::move(file);
        playback.clear();
    } else {
        if (playback.scene() != nullptr) {
            content_.reset();
            playback.clear();
        }
        if (file.as<Graph>() != nullptr) {
            install_graph(std::move(file));
        } else {
            keyframes_ = std::move(file);
        }
    }
    sync();
    wear_a_skin(playback);
    playback.rewind();
    playback.play();
    fit();
}

void Session::install_graph(WatchedFile file) {
    const std::string& asset = file.as<Graph>()->definition().asset_path;
    if (!content_ && !asset.empty()) {
        WatchedFile named{find_asset(file, asset), options_, log_};
        if (named.as<Asset>() != nullptr) {
            sidecar_graph_ = named.document().graph;  // So that a reload does not put it in this graph's place.
            content_ = std::move(named);
        } else if (!named.loaded()) {
            failed_file_ = std::move(named);
        }
    }
    graph_ = std::move(file);
    playback.set_graph({});
}

void Session::install_sidecar_graph() {
    if (!content_ || content_->document().graph == sidecar_graph_) return;
    if (graph_ && graph_->path() == sidecar_graph_) graph_.reset();
    sidecar_graph_ = content_->document().graph;
    if (sidecar_graph_.empty()) return;
    WatchedFile file{sidecar_graph_, options_, log_};
    if (file.as<Graph>() != nullptr)
        install_graph(std::move(file));
    else if (!file.loaded())
        failed_file_ = std::move(file);
}

void Session::close_keyframes() {
    keyframes_.reset();
    sync();
    camera.set_framing(framing_of(playback));
}

void Session::close_graph() {
    graph_.reset();
    sync();
}

bool Session::refresh() {
    bool changed = content_ && content_->refresh();
    if (changed) content_reloaded();
    for (std::optional<WatchedFile>* file : {&keyframes_, &graph_}) changed |= *file && (*file)->refresh();
    if (changed) sync();
    if (failed_file_ && failed_file_->refresh()) {
        install(*std::move(failed_file_));
        changed = true;
    }
    if (changed && camera.framing().area.empty()) camera.set_framing(framing_of(playback));
    return changed;
}

void Session::content_reloaded() {
    if (editor_ && content_) editor_->reload(*content_);
    install_sidecar_graph();
}

void Session::sync() {
    const Asset* asset = content_ ? content_->as<Asset>() : nullptr;
    if (editor_) {
        asset = &editor_->preview();
        camera.follow(origin_ - editor_->origin());
        origin_ = editor_->origin();
    }
    const Scene* scene = content_ ? content_->as<Scene>() : nullptr;
    if (scene != nullptr) playback.set_scene(*scene);
    playback.set_asset(asset != nullptr ? *asset : keyframes_ ? placeholder_figure() : Asset{});
    playback.set_tween(chosen_tween());
    playback.set_graph(graph_ ? *graph_->as<Graph>() : Graph{});

    diagnostics_ = {};
    for (const WatchedFile* file : {content(), keyframes(), graph()}) {
        if (file != nullptr) diagnostics_.add(file->diagnostics());
    }
    outdated_ = diagnostics_.has_errors();
    if (editor_) add_new(editor_->diagnostics(), diagnostics_);
    if (asset != nullptr && graph_) diagnostics_.add(playback.animator().graph().check(*asset));
    if (failed_file_) diagnostics_.add(failed_file_->diagnostics());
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
    camera.set_framing(framing_of(playback));
}

void Session::select_neighbour(int places) {
    const std::ptrdiff_t count = std::ssize(playback.player().asset().clips());
    if (playback.clip() == nullptr) return;
    select(
        static_cast<ClipId>((static_cast<std::ptrdiff_t>(playback.player().clip()) + places % count + count) % count));
}

void Session::select_symbol(const std::string& symbol) {
    if (!content_) return;
    const LoadOptions before = content_->options();
    if (playback.player().asset().find(symbol) == ClipId::none) {
        LoadOptions options = before;
        options.symbols.push_back(symbol);
        reload_content(std::move(options));
    }
    if (const ClipId clip = playback.player().asset().find(symbol); clip != ClipId::none) return select(clip);
    if (content_) content_->reload(before);  // The diagnostics still say why.
}

void Session::select_tween(const std::string& name) {
    tween_name_ = name;
    sync();
    playback.rewind();
    playback.play();
    camera.set_framing(framing_of(playback));
}

void Session::set_skeleton_options(SkeletonOptions options) {
    const bool same_skins = options.skins == playback.skeleton_options().skins;
    playback.set_skeleton_options(std::move(options));
    if (!same_skins) camera.set_framing(framing_of(playback));
}

void Session::set_grid(const std::optional<ImageGrid>& grid) {
    if (editor_) {
        editor_->set_grid(grid);
        sync();
    } else if (content_) {
        LoadOptions options = content_->options();
        options.grid = grid;
        reload_content(std::move(options));
    }
    fit();
}

std::optional<ImageGrid> Session::grid() const {
    if (editor_) return editor_->file().sidecar().load.grid;
    return content_ ? content_->options().grid : std::nullopt;
}

void Session::reload_content(LoadOptions options) {
    if (content_) content_->reload(std::move(options));
    content_reloaded();
    sync();
}

void Session::fit() {
    camera.set_framing(framing_of(playback));
    camera.fit();
}

const WatchedFile* Session::main_file() const {
    if (content_) return content();
    return keyframes_ ? keyframes() : graph();
}

const Pictures& Session::pictures() const {
    static const Pictures none;
    return content_ ? content_->pictures() : none;
}

}  // namespace kineo::viewer
