#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "parse/strings.hpp"

namespace kineo::detail {

std::string fold_case(std::string_view text) {
    constexpr std::size_t longest = 1024;  // Sorting a run of accents takes quadratic time.
    if (text.empty() || text.size() > longest) return std::string{text};
    const std::string valid = repair_utf8(text);
    utf8proc_uint8_t* letters = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &letters,
                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned{letters, std::free};
    if (length < 0) throw std::bad_alloc{};
    return {letters, letters + length};
}

}  // namespace kineo::detail
