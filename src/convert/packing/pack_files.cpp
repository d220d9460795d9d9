#include "kineo/convert/pack_files.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "convert/output_paths.hpp"
#include "convert/packing/content.hpp"
#include "convert/packing/depfile.hpp"
#include "convert/packing/sheets.hpp"
#include "io/file_errors.hpp"
#include "io/marks.hpp"
#include "io/native_path.hpp"
#include "model/sort.hpp"
#include "parse/paths.hpp"

namespace kineo {
namespace detail {
namespace {

/// Empty if there is nothing wrong.
std::string fault_in(std::string_view output, const PackFilesOptions& options) {
    constexpr int widest_gap = 256;
    if (!output.ends_with(pack_extension)) return concat("the name of a pack must end in ", pack_extension);
    if (name_of(output).find(':') != std::string_view::npos) return "the name of a pack cannot have a colon";
    for (const auto& [name, value] : {std::pair{"padding", options.padding}, {"extrusion", options.extrude}}) {
        if (value < 0 || value > widest_gap)
            return concat("the ", name, " must be from 0 to ", widest_gap, ", not ", value);
    }
    if (options.max_size && options.max_size->empty()) return "the largest size must be above 0";
    if (!std::isnormal(options.scale) || options.scale < 0)
        return concat("the scale must be above 0, not ", options.scale);
    return {};
}

std::vector<std::string> stale_sheets_of(const std::string& output, const std::vector<Conversion::File>& needed) {
    std::set<std::string_view> kept;
    for (const Conversion::File& file : needed) kept.insert(file.path);
    const std::string folder = output.substr(0, output.size() - name_of(output).size());
    std::vector<std::string> stale;
    for (const std::string& name : disk().list(folder)) {
        const std::string path = folder + name;
        if (name.starts_with(stem_of(output)) && !kept.contains(path) && pack_of_sheet(path, disk()) == output)
            stale.push_back(path);
    }
    detail::sort_range(stale);
    return stale;
}

void refuse_to_replace_inputs(const PackedFiles& packed, Diagnostics& diagnostics) {
    for (const std::string& input : packed.dependencies) {
        const auto is_input = [&](std::string_view path) {
            return name_of(path) == name_of(input) && may_be_same_file(path, input);
        };
        if (std::ranges::any_of(packed.output.files, is_input, &Conversion::File::path) ||
            std::ranges::any_of(packed.output.stale_sheets, is_input))
            diagnostics.error({input}, "this is an input, and the pack would replace it; give the pack another name");
    }
}

/// Each file has its mark, and the pack is the last.
Result<Conversion> output_of(Pack pack, const std::string& output, std::vector<std::string> dependencies,
                             const PackFilesOptions& options) {
    Conversion files{.replaces_read_only = options.force};
    for (Texture& sheet : pack.sheets) {
        if (options.embed) break;
        const std::span<const std::byte> png = *sheet.embedded;
        files.files.push_back(
            {sheet.path, {reinterpret_cast<const char*>(png.data()), png.size()}, owner_comment_for(name_of(output))});
        sheet.embedded.reset();
    }
    if (!options.depfile.empty()) {
        // With the sheets, so that a build packs again if one is deleted.
        for (const Conversion::File& sheet : files.files) dependencies.push_back(sheet.path);
        files.files.push_back(dependency_file(options.depfile, output, dependencies));
    }
    Result<std::string> bytes = write_pack(pack, output);
    if (!bytes) return bytes.diagnostics();
    if (const Limits& limits = options.load.limits; bytes->size() > limits.file_bytes)
        return file_too_long(output, limits);
    files.files.push_back({output, *std::move(bytes), std::string{kineo_mark}});
    for (Conversion::File& file : files.files) {
        if (options.force) file.mark.clear();
    }
    files.stale_sheets = stale_sheets_of(output, files.files);
    return files;
}

PackedFiles make_pack(const std::vector<std::string>& inputs, const std::string& output,
                      const PackFilesOptions& options, Diagnostics& diagnostics) {
    const auto succeeded = [&](const auto& result) {
        diagnostics.add(result.diagnostics());
        return !diagnostics.has_errors();
    };
    const InputFiles files{options.load, options.depfile};
    Result<PackContent> content = load_content(inputs, options.load, files);
    if (!succeeded(content)) return {};
    for (const std::string& other : files.skipped_packs()) {
        if (!is_same_file(other, output)) diagnostics.warning({other}, "another pack is not packed", Cause::left_out);
    }
    const Pack& pack = content->pack;
    PackedFiles packed{.assets = pack.assets.size(), .graphs = pack.graphs.size(), .tweens = pack.tweens.size()};
    if (packed.assets + packed.graphs + packed.tweens == 0)
        diagnostics.error({inputs[0]}, "there is nothing to pack: no animation, picture or graph");

    Result<std::vector<PackedFiles::Sheet>> sheets = move_onto_sheets(*content, output, files, options);
    if (!succeeded(sheets)) return {};
    packed.sheets = *std::move(sheets);
    packed.dependencies.assign(files.dependencies().begin(), files.dependencies().end());
    Result<Conversion> made = output_of(std::move(content->pack), output, packed.dependencies, options);
    if (!succeeded(made)) return {};
    packed.output = *std::move(made);
    refuse_to_replace_inputs(packed, diagnostics);
    return packed;
}

Diagnostics as_errors(const Diagnostics& diagnostics) {
    Diagnostics errors;
    for (const Diagnostic& found : diagnostics) errors.error(found.place, found.message, found.cause);
    return errors;
}

}  // namespace
}  // namespace detail

Result<PackedFiles> pack_files(const std::vector<std::string>& inputs, std::string_view output,
                               const PackFilesOptions& options) {
    if (inputs.empty()) return detail::file_error(output, "there is nothing to pack: no input was given");
    if (std::string fault = detail::fault_in(output, options); !fault.empty())
        return detail::file_error(output, std::move(fault));
    return detail::catch_out_of_memory(output, [&]() -> Result<PackedFiles> {
        Diagnostics diagnostics;
        const std::string path = detail::to_utf8(detail::native_path(output));
        PackedFiles packed = detail::make_pack(inputs, path, options, diagnostics);
        return {std::move(packed), options.strict ? detail::as_errors(diagnostics) : diagnostics};
    });
}

}  // namespace kineo
