#include "convert/packing/sheets.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include "convert/packing/cutting.hpp"
#include "convert/packing/moved_asset.hpp"
#include "convert/packing/path_pattern.hpp"
#include "io/file_errors.hpp"
#include "io/marks.hpp"
#include "kineo/image/image_file.hpp"
#include "model/asset_data.hpp"
#include "model/shared_bytes.hpp"
#include "pack/layout.hpp"
#include "parse/paths.hpp"

namespace kineo::detail {
namespace {

/// A picture that is cut once, for all the assets of a group that use it alike.
struct SourcePicture {
    Texture texture{};
    std::string group{};
    std::size_t first_asset = 0;
    std::vector<RegionUse> uses{};
    CutTexture cut{};
    std::vector<PackedImage> places{};  ///< Of each piece, among all the sheets.
};

struct AssetPlan {
    Pack::Entry<Asset>* entry = nullptr;
    std::vector<SourcePicture*> pictures{};  ///< For each texture. Null if its picture is missing.
    /// For each texture, and then for each region: an index in the picture's `uses`.
    std::vector<std::optional<std::size_t>> first_uses{};
    std::vector<std::optional<std::size_t>> uses{};
};

/// What the pictures of one sheet have in common: the group, the sampling, and whether they are premultiplied.
using SheetKind = std::tuple<std::string, std::optional<Sampling>, bool>;

class SheetMaker {
public:
    SheetMaker(PackContent& content, std::string_view output, const Files& files, const PackFilesOptions& options)
        : content_{content}, output_{output}, files_{files}, options_{options} {}

    Result<std::vector<PackedFiles::Sheet>> run() && {
        for (auto& [id, entry] : content_.pack.assets) plan(entry, content_.stills.contains(id));
        warn_of_unused_patterns();
        in_parallel(pictures_.size(), true, [&](std::size_t i) { return cut(*pictures_[i]); });
        if (!diagnostics_.has_errors()) arrange();
        in_parallel(images_.size(), true, [&](std::size_t i) { return encode(i); });
        in_parallel(plans_.size(), false, [&](std::size_t i) { return rebuild(plans_[i]); });
        return {std::move(summaries_), std::move(diagnostics_)};
    }

private:
    /// Does nothing after an error. The jobs' diagnostics are kept in order.
    void in_parallel(std::size_t count, bool shows_progress, const std::function<Result<void>(std::size_t)>& job) {
        if (diagnostics_.has_errors()) return;
        std::vector<Result<void>> results(count);
        std::mutex mutex;
        std::size_t done = 0;
        const auto step = [&](std::size_t i) {
            results[i] = catch_out_of_memory(output_, [&] { return job(i); });
            const std::scoped_lock lock{mutex};
            if (shows_progress && options_.progress) options_.progress(++done, count);
        };
        if (options_.parallel_for) {
            options_.parallel_for(count, step);
        } else {
            for (std::size_t i = 0; i < count; ++i) step(i);
        }
        for (const Result<void>& result : results) diagnostics_.add(result.diagnostics());
    }

    [[nodiscard]] std::string content_path(const Texture& texture) const {
        return relative_path(texture.path, content_.root);
    }

    std::string_view match(const std::string& pattern, std::string_view path) {
        const std::string_view start = matched_start(pattern, path);
        if (!start.empty()) used_patterns_.insert(&pattern);
        return start;
    }

    std::string group_of(const std::string& path) {
        std::string_view group;
        for (const std::string& pattern : options_.groups) {
            if (const std::string_view start = match(pattern, path); group.empty()) group = start;
        }
        return std::string{group};
    }

    void warn_of_unused_patterns() {
        const auto check = [&](const std::string& pattern) {
            if (!used_patterns_.contains(&pattern))
                diagnostics_.warning({content_.root}, concat("nothing matches the pattern ", quote(pattern)));
        };
        for (const std::string& pattern : options_.groups) check(pattern);
        for (const SamplingRule& rule : options_.sampling) check(rule.pattern);
    }

    /// Null if the picture is missing, of which the load has warned.
    SourcePicture* picture_for(Texture texture, const std::string& asset_path, const std::string& group) {
        for (const auto& [pattern, sampling] : options_.sampling) {
            if (!match(pattern, asset_path).empty() || !match(pattern, content_path(texture)).empty())
                texture.sampling = sampling;
        }
        if (!texture.pixels && files_.kind(texture.path) == Files::Kind::missing) return nullptr;
        SourcePicture*& picture = by_key_[{texture.path, texture.size.width, texture.size.height, texture.pixels.get(),
                                           texture.extruded.get(), texture.premultiplied, texture.sampling, group}];
        if (picture == nullptr) {
            pictures_.push_back(std::make_unique<SourcePicture>());
            picture = pictures_.back().get();
            *picture = {std::move(texture), group, plans_.size()};
        }
        return picture;
    }

    void plan(Pack::Entry<Asset>& entry, bool is_still) {
        const Asset& asset = entry.content;
        const std::string group = group_of(entry.paths[0]);
        AssetPlan made{&entry};
        for (const Texture& texture : asset.textures())
            made.pictures.push_back(picture_for(texture, entry.paths[0], group));
        made.first_uses.resize(made.pictures.size());

        const auto add_use = [&](std::size_t texture, RegionUse use) -> std::optional<std::size_t> {
            if (made.pictures[texture] == nullptr) return std::nullopt;
            std::vector<RegionUse>& uses = made.pictures[texture]->uses;
            use.may_trim = use.may_trim && !is_still;
            if (!made.first_uses[texture]) made.first_uses[texture] = uses.size();
            uses.push_back(use);
            return uses.size() - 1;
        };
        for (const std::optional<RegionUse>& use : region_uses(asset)) {
            const TextureId texture = asset.region(static_cast<RegionId>(made.uses.size())).texture;
            made.uses.push_back(use ? add_use(index(texture), *use) : std::nullopt);
        }
        // A texture with no regions must still become a sheet.
        for (std::size_t texture = 0; texture < made.pictures.size(); ++texture) {
            if (!made.first_uses[texture]) add_use(texture, {});
        }
        plans_.push_back(std::move(made));
    }

    Result<void> cut(SourcePicture& picture) const {
        Result<CutTexture> result = cut_texture(picture.texture, picture.uses, files_, options_);
        if (!result) return result.diagnostics();
        picture.cut = *std::move(result);
        if (!options_.max_size) return {};
        const Size most = sheet_options().largest_sheet();
        for (const Image& piece : picture.cut.pieces) {
            if (piece.width() <= most.width && piece.height() <= most.height) continue;
            return file_error(picture.texture.path,
                              concat("a picture of ", piece.width(), "x", piece.height(), " does not fit a sheet of ",
                                     most.width, "x", most.height),
                              Cause::over_limit);
        }
        return {};
    }

    [[nodiscard]] PackOptions sheet_options() const {
        return {.max_size = options_.max_size.value_or(PackOptions{}.max_size),
                .padding = options_.padding,
                .extrude = options_.extrude,
                .power_of_two = options_.power_of_two,
                .allow_larger = true};
    }

    void arrange() {
        std::map<SheetKind, std::vector<SourcePicture*>> kinds;
        for (const auto& picture : pictures_)
            kinds[{picture->group, picture->texture.sampling, picture->cut.is_premultiplied}].push_back(picture.get());
        for (const auto& [kind, pictures] : kinds) arrange(kind, pictures);
    }

    void arrange(const SheetKind& kind, const std::vector<SourcePicture*>& pictures) {
        Packer packer;
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            if (i == 0 || pictures[i]->first_asset != pictures[i - 1]->first_asset) packer.start_set();
            for (Image& piece : pictures[i]->cut.pieces) packer.add_untrimmed(std::move(piece));
        }
        Result<Packing> packing = packer.pack(sheet_options());
        diagnostics_.add(packing.diagnostics());
        if (!packing) return;

        const std::size_t first_sheet = images_.size();
        for (Image& image : packing->sheets) add_sheet(kind, std::move(image));
        std::set<std::tuple<std::size_t, float, float>> counted;
        auto next = packing->images.begin();
        for (SourcePicture* picture : pictures) {
            picture->places.resize(picture->cut.pieces.size());
            for (PackedImage& place : picture->places) {
                place = (next++)->value_or(PackedImage{});
                place.sheet += first_sheet;
                PackedFiles::Sheet& sheet = summaries_[place.sheet];
                if (counted.emplace(place.sheet, place.rect.x, place.rect.y).second)
                    sheet.fill += double{place.rect.width} * place.rect.height / sheet.size.width / sheet.size.height;
            }
        }
    }

    void add_sheet(const SheetKind& kind, Image image) {
        const auto& [group, sampling, is_premultiplied] = kind;
        const std::string path = sheet_path(output_, images_.size());
        if (const std::size_t most = options_.load.limits.image_pixels; image.pixels().size() > most) {
            diagnostics_.error({path},
                               concat("a sheet of ", image.width(), "x", image.height(),
                                      " is over the limit image_pixels=", most, "; lower the largest size"),
                               Cause::over_limit);
        }
        content_.pack.sheets.push_back({.path = path,
                                        .size = image.size(),
                                        .premultiplied = is_premultiplied ? Premultiplied::yes : Premultiplied::no,
                                        .sampling = sampling});
        summaries_.push_back({.path = path, .size = image.size(), .group = group});
        images_.push_back(std::move(image));
    }

    Result<void> encode(std::size_t sheet) {
        Result<std::string> png = encode_png(std::exchange(images_[sheet], {}),
                                             concat(kineo_mark, ": ", owner_comment_for(name_of(output_))));
        if (!png) return png.diagnostics();
        summaries_[sheet].bytes = png->size();
        content_.pack.sheets[sheet].embedded = shared_bytes(*std::move(png));
        return {};
    }

    /// Its path is in the pack's folder, and has nothing of the machine that packed it.
    [[nodiscard]] Texture missing(Texture texture) const {
        std::string name = content_path(texture);
        if (!stays_in_folder(name)) name = name_of(name);
        if (!stays_in_folder(name)) name = "missing.png";
        texture.path = concat(folder_of_pack(output_), name);
        return texture;
    }

    [[nodiscard]] MovedRegion moved(const SourcePicture& picture, std::size_t use) const {
        const CutRegion& region = picture.cut.regions[use];
        const PackedImage& place = picture.places[region.piece];
        return {&content_.pack.sheets[place.sheet], {place.rect.x, place.rect.y}, region};
    }

    Result<void> rebuild(const AssetPlan& made) const {
        Asset& asset = made.entry->content;
        std::vector<Texture> textures;
        for (const Texture& texture : asset.textures()) {
            const SourcePicture* picture = made.pictures[textures.size()];
            if (const std::optional<std::size_t> use = made.first_uses[textures.size()]) {
                textures.emplace_back(*moved(*picture, *use).sheet).source = std::make_shared<const TextureSource>(
                    TextureSource{content_path(texture), picture->cut.authored, texture.premultiplied});
            } else {
                textures.push_back(missing(texture));
            }
        }
        std::vector<MovedRegion> regions(made.uses.size());
        for (std::uint32_t i = 0; i < regions.size(); ++i) {
            if (const std::optional<std::size_t> use = made.uses[i])
                regions[i] = moved(*made.pictures[index(asset.region(RegionId{i}).texture)], *use);
        }
        const Result<Asset> built = moved_asset(asset, std::move(textures), regions, options_.load.limits);
        // Its warnings were given when it was loaded.
        Diagnostics errors;
        for (const Diagnostic& found : built.diagnostics()) {
            if (found.severity == Severity::error)
                errors.error({join_paths(content_.root, made.entry->paths[0])}, found.message, found.cause);
        }
        if (built) asset = *built;
        return errors;
    }

    PackContent& content_;
    std::string_view output_;
    const Files& files_;
    const PackFilesOptions& options_;
    std::set<const std::string*> used_patterns_;
    std::vector<std::unique_ptr<SourcePicture>> pictures_;
    std::map<std::tuple<std::string, int, int, const void*, const void*, Premultiplied, std::optional<Sampling>,
                        std::string>,
             SourcePicture*>
        by_key_;
    std::vector<AssetPlan> plans_;
    std::vector<Image> images_;
    std::vector<PackedFiles::Sheet> summaries_;
    Diagnostics diagnostics_;
};

}  // namespace

Result<std::vector<PackedFiles::Sheet>> move_onto_sheets(PackContent& content, std::string_view output,
                                                         const Files& files, const PackFilesOptions& options) {
    return SheetMaker{content, output, files, options}.run();
}

}  // namespace kineo::detail
