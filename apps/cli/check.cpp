#include "check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "commands.hpp"
#include "console.hpp"
#include "kineo/image/picture.hpp"

namespace kineo::cli {
namespace {

namespace fs = std::filesystem;

bool has_cause(const Diagnostics& diagnostics, Cause cause) {
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& d) { return d.cause == cause; });
}

bool is_picture(const std::string& path) {
    const Result<Size> size = load_picture_size(path);
    return !has_cause(size.diagnostics(), Cause::unknown_format) && !has_cause(size.diagnostics(), Cause::file_access);
}

/// Sorted. Hidden folders such as .git, and links to folders, are not entered.
std::vector<std::string> files_under(const std::string& folder) {
    std::vector<std::string> files;
    const fs::path start{std::u8string{folder.begin(), folder.end()}};
    for (fs::recursive_directory_iterator entry{start}; entry != fs::recursive_directory_iterator{}; ++entry) {
        if (entry->path().filename().u8string().starts_with(u8'.')) {
            entry.disable_recursion_pending();
        } else if (std::error_code broken_link; entry->is_regular_file(broken_link)) {
            const std::u8string path = entry->path().generic_u8string();
            files.emplace_back(path.begin(), path.end());
        }
    }
    std::ranges::sort(files);
    return files;
}

void check_folder(const std::string& folder, const LoadOptions& options, std::vector<CheckedFile>& checked) {
    const std::size_t before = checked.size();
    for (const std::string& path : files_under(folder)) {
        if (is_picture(path)) continue;
        const Result<Asset> asset = load(path, options);
        if (!has_cause(asset.diagnostics(), Cause::unknown_format)) checked.push_back({path, asset.diagnostics()});
    }
    if (checked.size() == before) fmt::print(stderr, "{}: note: no animation files here\n", folder);
}

}  // namespace

bool check(const CheckArguments& arguments) {
    CheckReport report;
    for (const std::string& path : arguments.paths) {
        if (disk().kind(path) == Files::Kind::folder) {
            check_folder(path, arguments.options, report.files);
        } else {
            report.files.push_back({path, load(path, arguments.options).diagnostics()});
        }
    }
    for (const CheckedFile& file : report.files) {
        report.errors += file.diagnostics.count(Severity::error);
        report.warnings += file.diagnostics.count(Severity::warning);
    }
    report.passed = report.errors == 0 && (!arguments.strict || report.warnings == 0);

    if (arguments.json) {
        print_json(report);
    } else {
        for (const CheckedFile& file : report.files) print(file.diagnostics);
        fmt::print("Checked {}: {}, {}.\n", counted(report.files.size(), "file"), counted(report.errors, "error"),
                   counted(report.warnings, "warning"));
    }
    return report.passed;
}

}  // namespace kineo::cli
