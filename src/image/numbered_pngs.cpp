#include "image/numbered_pngs.hpp"

#include <algorithm>

#include "io/staged_files.hpp"
#include "kineo/image/picture.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

class NumberedPngs final : public MovieWriter {
public:
    explicit NumberedPngs(std::string_view pattern) {
        constexpr auto none = std::string_view::npos;
        const std::size_t slash = pattern.rfind('/');
        const std::string_view name = slash == none ? pattern : pattern.substr(slash + 1);
        const std::string_view folder = pattern.substr(0, pattern.size() - name.size());

        if (const std::size_t last_mark = name.rfind('#'); last_mark != none) {
            std::string_view before = name.substr(0, last_mark + 1);
            for (; before.ends_with('#'); before.remove_suffix(1)) ++digits_;
            before_ = concat(folder, before);
            after_ = name.substr(last_mark + 1);
        } else {
            const std::size_t dot = std::min(name.rfind('.'), name.size());
            before_ = concat(folder, name.substr(0, dot), "_");
            after_ = name.substr(dot);
            digits_ = 4;
        }
    }

    Result<void> add(const Image& frame, Flicks /*duration*/) override {
        const Result<std::string> bytes = encode_png(frame);
        if (!bytes) return bytes.diagnostics();
        return files_.add(next_path(), *bytes);
    }

    Result<void> finish() override {
        if (Result<void> placed = files_.commit(); !placed) return placed;
        Diagnostics diagnostics;
        if (const std::string next = next_path(); disk().kind(next) == Files::Kind::file) {
            diagnostics.warning({next}, "this file was already there, and is no part of the new frames before it");
        }
        return diagnostics;
    }

private:
    [[nodiscard]] std::string next_path() const {
        const std::string number = concat(files_.size());
        return concat(before_, std::string(digits_ - std::min(digits_, number.size()), '0'), number, after_);
    }

    std::string before_;
    std::string after_;
    std::size_t digits_ = 0;
    StagedFiles files_;
};

}  // namespace

std::unique_ptr<MovieWriter> numbered_pngs(std::string_view pattern) { return std::make_unique<NumberedPngs>(pattern); }

}  // namespace kineo::detail
