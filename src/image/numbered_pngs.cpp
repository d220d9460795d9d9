#include "image/movie_sink.hpp"

#include <algorithm>

#include "io/marks.hpp"
#include "io/staged_files.hpp"
#include "kineo/image/image_file.hpp"
#include "model/separators.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

class NumberedPngs final : public MovieSink {
public:
    NumberedPngs(std::string_view pattern, Replace replace) : pattern_{pattern}, replace_{replace} {}

    Result<void> add(const Image& frame, Flicks /*duration*/) override {
        const Result<std::string> bytes = encode_png(frame, kineo_mark);
        if (!bytes) return bytes.diagnostics();
        return files_.add(numbered_path(pattern_, frames_++), *bytes, protection_of(replace_));
    }

    Result<void> finish() override {
        if (Result<void> placed = files_.commit(); !placed) return placed;
        Diagnostics diagnostics;
        if (const std::string next = numbered_path(pattern_, frames_); disk().kind(next) == Files::Kind::file) {
            diagnostics.warning({next}, "this file was already there, and is no part of the new frames before it");
        }
        return diagnostics;
    }

private:
    std::string pattern_;
    Replace replace_;
    std::size_t frames_ = 0;
    StagedFiles files_;
};

}  // namespace

std::string numbered_path(std::string_view pattern, std::size_t frame) {
    const auto padded = [number = concat(frame)](std::size_t digits) {
        return std::string(digits - std::min(digits, number.size()), '0') + number;
    };
    const std::string_view name = pattern.substr(pattern.find_last_of(native_separators) + 1);
    const std::string_view folder = pattern.substr(0, pattern.size() - name.size());
    if (const std::size_t last_mark = name.rfind('#'); last_mark != std::string_view::npos) {
        const std::size_t first_mark = name.find_last_not_of('#', last_mark) + 1;
        return concat(folder, name.substr(0, first_mark), padded(last_mark + 1 - first_mark),
                      name.substr(last_mark + 1));
    }
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return concat(folder, name.substr(0, dot), "_", padded(4), name.substr(dot));
}

std::unique_ptr<MovieSink> numbered_pngs(std::string_view pattern, Replace replace) {
    return std::make_unique<NumberedPngs>(pattern, replace);
}

}  // namespace kineo::detail
