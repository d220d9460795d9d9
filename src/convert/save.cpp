#include "io/native_path.hpp"
#include "io/staged_files.hpp"
#include "kineo/convert/convert.hpp"
#include "model/text.hpp"

namespace kineo {

Result<void> Conversion::save() const {
    detail::StagedFiles staged;
    for (const auto& [path, bytes, mark] : files) {
        const detail::Protection protection{.unless_marked = mark, .read_only = !replaces_read_only, .unchanged = true};
        if (Result<void> written = staged.add(path, bytes, protection); !written) return written;
    }
    if (Result<void> placed = staged.commit(); !placed) return placed;

    Diagnostics diagnostics;
    for (const std::string& sheet : stale_sheets) {
        std::error_code error;
        const std::filesystem::path path = detail::native_path(sheet);
        if (!replaces_read_only && detail::is_read_only(std::filesystem::status(path, error))) {
            error = std::make_error_code(std::errc::permission_denied);
        } else {
            error = detail::remove_file(path);
        }
        if (error)
            diagnostics.warning({sheet}, detail::concat("cannot remove this stale sheet: ", error.message()),
                                Cause::file_access);
    }
    return diagnostics;
}

}  // namespace kineo
