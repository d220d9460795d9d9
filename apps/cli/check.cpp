#include "check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "commands.hpp"
#include "console.hpp"
#include "kineo/image/picture.hpp"

namespace kineo::cli {
namespace {

namespace fs = std::filesystem;

fs::path native(const std::string& path) { return std::u8string{path.begin(), path.end()}; }

bool is_picture(const std::string& path) {
    const Result<Size> size = load_picture_size(path);
    return !has_cause(size.diagnostics(), Cause::unknown_format) && !has_cause(size.diagnostics(), Cause::file_access);
}

/// Sorted. Hidden folders such as .git, and links to folders, are not entered.
std::vector<std::string> files_under(const std::string& folder) {
    std::vector<std::string> files;
    for (fs::recursive_directory_iterator entry{native(folder)}; entry != fs::recursive_directory_iterator{}; ++entry) {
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
        Diagnostics found = load_document(path, options).diagnostics();
        if (!has_cause(found, Cause::unknown_format)) checked.push_back({path, std::move(found)});
    }
    if (checked.size() == before) fmt::print(stderr, "{}: note: no animation files here\n", folder);
}

/// A table or a scene tells of the files that it names. What those tell of themselves is not said again.
void drop_echoes(std::vector<CheckedFile>& files) {
    const auto normal = [](const std::string& path) { return native(path).lexically_normal(); };
    const auto is_own = [&](const CheckedFile& file, const Diagnostic& d) {
        return normal(d.place.file) == normal(file.path);
    };
    const auto key = [&](const Diagnostic& d) {
        return std::pair{normal(d.place.file), fmt::format("{} {} {}", d.place.line, d.place.path, d.message)};
    };
    std::set<std::pair<fs::path, std::string>> told;
    for (const CheckedFile& file : files) {
        for (const Diagnostic& diagnostic : file.diagnostics) {
            if (is_own(file, diagnostic)) told.insert(key(diagnostic));
        }
    }
    for (CheckedFile& file : files) {
        for (const Diagnostic& diagnostic : std::exchange(file.diagnostics, {})) {
            if (is_own(file, diagnostic) || told.insert(key(diagnostic)).second) file.diagnostics.add(diagnostic);
        }
    }
}

}  // namespace

bool check(const CheckArguments& arguments) {
    CheckReport report;
    for (const std::string& path : arguments.paths) {
        if (disk().kind(path) == Files::Kind::folder) {
            check_folder(path, arguments.options, report.files);
        } else {
            report.files.push_back({path, load_named(path, arguments.options).diagnostics()});
        }
    }
    drop_echoes(report.files);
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
