#include "formats/dragonbones/dragonbones.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/dependency_order.hpp"
#include "formats/dragonbones/instance.hpp"
#include "formats/dragonbones/values.hpp"
#include "parse/fast_json.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::dragonbones {
namespace {

bool has_key(Input& input, std::string_view key) {
    if (input.opens_with('/')) return static_cast<bool>(JsonValue{input.json()}[key]);  // A comment.
    return input.opens_with('{') && fast_json::has_top_level_key(input.text(), {&key, 1});
}

bool detect(Input& input) { return is_binary(input.bytes()) || has_key(input, "armature"); }

bool check_version(JsonValue root, bool binary) {
    const auto major = [&](std::string_view key) {
        const std::string version = name_in(root[key]);
        return parse_int(std::string_view{version}.substr(0, version.find('.'))).value_or(0);
    };
    const auto is_read = [&](std::string_view key) { return major(key) >= 4 && major(key) <= 6; };
    if ((is_read("version") || is_read("compatibleVersion")) && (!binary || major("version") < 6)) return true;
    root.error(concat("DragonBones version ", quote(name_in(root["version"])), " is not supported",
                      binary ? " as a binary file; export it as JSON" : "; export it as version 5.5"));
    return false;
}

Armature read_armature(FileContext& file, JsonValue unnamed) {
    ArmatureReader reader{file, {.name = name_in(unnamed["name"]), .place = unnamed.place()}};
    const std::string label = concat("armature ", quote(reader.armature.name));
    const JsonValue from = unnamed.about(label);
    const JsonValue box = from["aabb"].quiet();
    const Rect bounds{real_of(box["x"]), real_of(box["y"]), real_of(box["width"]), real_of(box["height"])};
    if (!bounds.empty()) reader.armature.bounds = bounds;
    if (read_setup(reader, from)) read_skins(reader, from);
    if (!file.context.diagnostics.has_errors()) read_clips(reader, from);
    return std::move(reader.armature);
}

/// Counts without expanding anything.
void check_nesting(std::span<const Armature> armatures, ReadContext& context) {
    constexpr std::size_t most_instances = 10'000;
    const std::size_t most_levels = std::min<std::size_t>(32, context.options.limits.nesting);
    const auto refuse = [&](std::uint32_t i, std::string_view why, Cause cause) {
        context.diagnostics.error(armatures[i].place, concat("armature ", quote(armatures[i].name), " ", why), cause);
    };
    std::vector<std::vector<std::uint32_t>> shown(armatures.size());
    for (std::size_t i = 0; i < armatures.size(); ++i) {
        for (const Display& display : armatures[i].displays) {
            if (display.armature != absent) shown[i].push_back(display.armature);
        }
    }
    const auto [order, ring] = dependency_order(shown);
    if (!ring.empty()) return refuse(ring.front(), "contains itself", Cause::bad_data);

    std::vector<std::size_t> instances(armatures.size());
    std::vector<std::size_t> levels(armatures.size());
    for (const std::uint32_t i : order) {
        for (const std::uint32_t child : shown[i]) {
            instances[i] = std::min(instances[i] + instances[child] + 1, most_instances + 1);
            levels[i] = std::max(levels[i], levels[child] + 1);
        }
    }
    for (std::uint32_t i = 0; i < armatures.size(); ++i) {
        if (instances[i] <= most_instances && levels[i] <= most_levels) continue;
        return refuse(i,
                      levels[i] > most_levels ? concat("has more than ", most_levels, " levels of nested armatures")
                                              : concat("has more than ", most_instances, " nested armatures"),
                      Cause::over_limit);
    }
}

/// Null, with an error, if the options name one that does not exist.
const Armature* choose_armature(const FileContext& file, JsonValue root, std::span<const Armature> armatures) {
    const std::string& wanted = file.context.options.armature;
    const std::uint32_t named = file.armature_names.find(wanted.empty() ? name_in(root["name"]) : wanted);
    if (named != absent) return &armatures[named];
    if (wanted.empty()) {
        const auto drawn = std::ranges::find_if(armatures, [](const Armature& one) { return !one.slots.empty(); });
        return drawn != armatures.end() ? &*drawn : armatures.data();
    }
    constexpr std::size_t most_listed = 20;
    std::string known;
    for (const Armature& armature : armatures.first(std::min(armatures.size(), most_listed))) {
        known += concat(known.empty() ? "" : ", ", quote(armature.name));
    }
    root.error(concat("there is no armature ", quote(wanted), "; the armatures are ", known,
                      armatures.size() > most_listed ? " and more" : ""));
    return nullptr;
}

void build_skeleton(std::span<const Armature> armatures, const Armature& chosen, ReadContext& context) {
    SkeletonBuilder skeleton;
    skeleton.armatures.push_back(skeleton.add_name(chosen.name));
    for (const Armature& armature : armatures) {
        if (&armature != &chosen) skeleton.armatures.push_back(skeleton.add_name(armature.name));
    }
    const std::deque<Instance> instances = add_instances(armatures, chosen, skeleton, context);
    for (const Instance& instance : instances) {
        if (!context.diagnostics.has_errors()) add_clips(instance, skeleton, context);
    }
    if (context.diagnostics.has_errors()) return context.builder.clips.clear();
    context.builder.skeleton = std::move(skeleton);
}

void read_root(JsonValue root, BinaryBody* body, ReadContext& context) {
    FileContext file{context, {context, root["textureAtlas"]}, body, {}, positive_of(root["frameRate"], 24)};
    const std::vector<JsonValue> items = objects_in(root["armature"]);
    if (items.empty()) return root.error("the file has no armature");
    for (const JsonValue item : items) file.armature_names.add(name_in(item.quiet()["name"]));
    std::vector<Armature> armatures;
    for (const JsonValue item : items) {
        if (!take_bytes(context, sizeof(Armature))) return;
        armatures.push_back(read_armature(file, item));
    }
    check_nesting(armatures, context);
    const Armature* chosen = choose_armature(file, root, armatures);
    if (chosen == nullptr || context.diagnostics.has_errors()) return;

    // A player starts on the first clip, which must not be a nested armature's.
    Armature& outermost = armatures[static_cast<std::size_t>(chosen - armatures.data())];
    if (outermost.clips.empty()) outermost.clips.push_back({.name = "default", .place = outermost.place});
    build_skeleton(armatures, outermost, context);
}

void read_binary(ReadContext& context) {
    const std::string path{context.input.path()};
    const std::optional<BinaryParts> parts = split_binary(context.input.bytes());
    if (!parts) return context.diagnostics.error({path}, "the file is cut short: it ends within its header");
    const JsonDocument header = JsonDocument::parse(parts->header, path, context.options.limits);
    if (header.error) return context.diagnostics.add(*header.error);
    const JsonValue root = JsonValue{header, &context.diagnostics}.object();
    if (!root || !check_version(root, true)) return;
    BinaryBody body{parts->body, root};
    if (!context.diagnostics.has_errors()) read_root(root, &body, context);
}

void read(ReadContext& context) {
    const bool binary = is_binary(context.input.bytes());
    context.builder.name = repair_utf8(project_name(context.input.path()));
    context.builder.format = binary ? "DragonBones binary" : "DragonBones JSON";
    context.used_options.atlas = context.used_options.armature = true;
    if (binary) return read_binary(context);
    if (const JsonValue root = context.json_object(); root && check_version(root, false)) {
        read_root(root, nullptr, context);
    }
}

std::string_view explain_rejection(Input& input) {
    return has_key(input, "SubTexture") ? "this is a DragonBones atlas; load the skeleton that uses it, NAME_ske.json"
                                        : "";
}

}  // namespace

constinit const Format format{.detect = detect, .read_asset = read, .explain_rejection = explain_rejection};

}  // namespace kineo::detail::dragonbones
