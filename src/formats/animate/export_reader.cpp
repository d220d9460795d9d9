#include "formats/animate/export_reader.hpp"

#include <algorithm>
#include <set>

#include "model/sort.hpp"
#include "parse/file_finder.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::animate {
namespace {

constexpr std::string_view library_folder = "LIBRARY";
constexpr std::string_view json_extension = ".json";

/// The names of the symbols in a split export's library, sorted.
std::vector<std::string> list_library(std::string_view library, ReadContext& context) {
    constexpr std::string_view left_by_macos = "._";
    const FileList files = files_under(library, left_by_macos, *context.options.files, context.options.limits);
    context.diagnostics.add(files.diagnostics);
    std::vector<std::string> symbols;
    for (const std::string& path : files.paths) {
        if (!path.ends_with(json_extension)) continue;
        symbols.push_back(repair_utf8(path.substr(0, path.size() - json_extension.size())));
    }
    sort_range(symbols);
    return symbols;
}

class ExportReader {
public:
    ExportReader(ReadContext& context, Parser& parser)
        : context_{context},
          parser_{parser},
          elements_{rig_, context.builder.named_regions, context.options.hold_movie_clips} {}

    std::optional<Export> read() && {
        if (!read_main_file()) return std::nullopt;
        if (!has_metadata_) read_metadata_file();
        list_library_symbols();

        std::vector<std::uint32_t> wanted;
        for (const std::string& name : context_.options.symbols) {
            const bool has_it = name == rig_.symbols[main_symbol].name || std::ranges::count(symbols(), name) > 0;
            if (has_it) wanted.push_back(elements_.symbol(name));
        }
        // Each file that is read may mention further symbols.
        for (std::uint32_t symbol = main_symbol + 1; symbol < rig_.symbols.size(); ++symbol) {
            if (!defined_.contains(symbol) && !rig_.symbols[symbol].missing) load_library_symbol(symbol);
        }
        return Export{std::move(rig_), std::move(wanted)};
    }

private:
    std::vector<std::string>& symbols() { return context_.builder.symbols; }

    bool read_main_file() {
        const Value root = parser_.parse(context_.input);
        const Value animation = root.require("AN", "ANIMATION");
        const Value timeline = animation.require("TL", "TIMELINE");
        if (!timeline) return false;
        // About the fewest bytes that a keyframe with one element takes.
        constexpr std::size_t bytes_per_keyframe = 200;
        rig_.keyframes.reserve(context_.input.bytes().size() / bytes_per_keyframe);
        rig_.elements.reserve(context_.input.bytes().size() / bytes_per_keyframe);

        const Value metadata = root.find("MD", "metadata");
        has_metadata_ = static_cast<bool>(metadata);
        read_metadata(metadata);

        rig_.document_name = animation.find("N", "name").string();
        rig_.symbols[main_symbol].name = animation.find("SN", "SYMBOL_name").string();
        if (const std::string& name = rig_.symbols[main_symbol].name; !name.empty()) parser_.enter("symbol", name);
        read_timeline(timeline, main_symbol, rig_, elements_);

        parser_.leave();
        const Value dictionary = root.find("SD", "SYMBOL_DICTIONARY");
        const Value entries = dictionary.find("S", "Symbols");
        for (const Value& entry : entries.items()) read_dictionary_entry(entry);
        return true;
    }

    void read_dictionary_entry(const Value& entry) {
        const Value name = entry.require("SN", "SYMBOL_name");
        if (!name) return;
        const std::uint32_t symbol = elements_.symbol(name.string());
        parser_.enter("symbol", rig_.symbols[symbol].name);
        if (defined_.insert(symbol).second) {
            symbols().push_back(rig_.symbols[symbol].name);
            read_timeline(entry.find("TL", "TIMELINE"), symbol, rig_, elements_);
        } else {
            entry.warning("it is in the dictionary twice; the first is used");
        }
        parser_.leave();
    }

    void read_metadata(const Value& metadata) {
        const Value rate = metadata.find("FRT", "framerate");
        if (const double stated = rate.number(rig_.frame_rate); stated > 0) {
            rig_.frame_rate = stated;
        } else {
            rate.warning(concat("the frame rate is ", stated, ", so ", rig_.frame_rate, " is used"));
        }
    }

    void read_metadata_file() {
        if (const auto path = finder_.find(folder_, "metadata.json"))
            read_metadata(parser_.parse_file(*path, *context_.options.files));
    }

    void list_library_symbols() {
        const Files& files = *context_.options.files;
        for (const std::string& entry : files.list(folder_)) {
            if (entry == library_folder || (!library_ && equals_ignore_case(entry, library_folder))) {
                library_ = join_paths(folder_, entry);
            }
        }
        if (!library_) return;
        std::vector<std::string> names = list_library(*library_, context_);
        const std::set<std::string> in_dictionary{symbols().begin(), symbols().end()};
        for (std::string& name : names) {
            if (!in_dictionary.contains(name)) symbols().push_back(std::move(name));
        }
    }

    /// Loads a symbol that is not in the dictionary, or marks it as missing.
    void load_library_symbol(std::uint32_t symbol) {
        const std::string name = rig_.symbols[symbol].name;
        const std::string file = concat(name, json_extension);
        const auto missing = [&](std::string_view why) {
            rig_.symbols[symbol].missing = {.place = context_.builder.place,
                                            .message = concat("the symbol ", quote(name), why)};
        };
        if (library_ && !PathParts::of(file).start.empty()) return missing(" has a name that leads out of LIBRARY");

        if (const auto path = library_ ? finder_.find(*library_, file) : std::nullopt) {
            const auto [first_reader, is_new] = symbols_by_file_.emplace(*path, symbol);
            if (!is_new) return share_timeline(first_reader->second, symbol);
            const Value timeline = parser_.parse_file(*path, *context_.options.files);
            parser_.enter("symbol", name);
            read_timeline(timeline, symbol, rig_, elements_);
        } else if (name == rig_.symbols[main_symbol].name) {
            share_timeline(main_symbol, symbol);
        } else {
            missing(library_ ? " has no file in LIBRARY" : " is not in the dictionary, and there is no LIBRARY folder");
        }
    }

    void share_timeline(std::uint32_t from, std::uint32_t to) {
        Symbol copy = rig_.symbols[from];
        copy.name = std::move(rig_.symbols[to].name);
        rig_.symbols[to] = std::move(copy);
    }

    ReadContext& context_;
    Parser& parser_;
    Rig rig_;
    ElementReader elements_;
    std::string folder_ = parent_of(context_.input.path());
    FileFinder finder_{*context_.options.files};
    std::optional<std::string> library_;
    std::set<std::uint32_t> defined_;  ///< The symbols that the dictionary defines.
    NameTable symbols_by_file_;
    bool has_metadata_ = false;
};

}  // namespace

std::optional<Export> read_export(ReadContext& context) {
    Parser parser{context.options.limits, context.diagnostics};
    read_atlas(context, parser);
    const bool has_atlas = !context.diagnostics.has_errors();
    // Without an atlas the timelines are still read, for their own errors.
    std::optional<Export> exported = ExportReader{context, parser}.read();
    if (!has_atlas) return std::nullopt;
    return exported;
}

}  // namespace kineo::detail::animate
