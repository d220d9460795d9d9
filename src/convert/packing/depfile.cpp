#include "convert/packing/depfile.hpp"

#include "convert/packing/input_files.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

std::string escaped_for_make(std::string_view path) {
    std::string text;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const bool ends_drive = i == 1 && path.substr(1, 2) == ":/";
        if (path[i] == ' ' || path[i] == '#' || (path[i] == ':' && !ends_drive)) text += '\\';
        if (path[i] == '$') text += '$';
        text += path[i];
    }
    return text;
}

}  // namespace

Conversion::File dependency_file(std::string_view path, std::string_view target,
                                 std::span<const std::string> dependencies) {
    std::string rule = escaped_for_make(target) + ":";
    std::string empty_rules;
    for (const std::string& dependency : dependencies) {
        if (dependency.find_first_of("\t\r\n") != std::string::npos) continue;  // Make has no way to name it.
        rule += concat(" \\\n  ", escaped_for_make(dependency));
        empty_rules += concat(escaped_for_make(dependency), ":\n");
    }
    // Ninja reads no comments, so the target is what marks the file as kineo's.
    return {std::string{path}, concat(rule, "\n", empty_rules), concat(pack_extension, ":")};
}

}  // namespace kineo::detail
