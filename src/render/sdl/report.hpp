#pragma once

#include <algorithm>
#include <string_view>

#include "model/text.hpp"
#include "render/sdl/api.hpp"

namespace kineo::detail::sdl {

/// For the SDL call that has just failed.
[[nodiscard]] inline Diagnostic refusal(std::string_view action, const std::string& texture_path) {
    return {Severity::error, {texture_path}, concat("SDL could not ", action, ": ", SDL_GetError())};
}

/// What went wrong in one `render`: each thing once, however many runs it spoilt.
class Report {
public:
    void add(const Diagnostic& news) {
        const auto is_same = [&](const Diagnostic& known) {
            return known.place.file == news.place.file && known.message == news.message;
        };
        if (std::ranges::none_of(diagnostics_, is_same)) diagnostics_.add(news);
    }

    void add(const Diagnostics& news) {
        for (const Diagnostic& diagnostic : news) add(diagnostic);
    }

    void refused(std::string_view action, const std::string& texture_path = {}) { add(refusal(action, texture_path)); }

    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    Diagnostics diagnostics_;
};

}  // namespace kineo::detail::sdl
