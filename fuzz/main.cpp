// kineo-fuzz --target=NAME [libFuzzer's arguments]. With no target, it lists them.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <span>
#include <string>

#include "fuzz/targets.hpp"

namespace {

const kineo::fuzz::Target* chosen =
    nullptr;  // NOLINT(*-avoid-non-const-global-variables): libFuzzer passes no context.

constexpr std::array edge_numbers{
    "0",     "-0",    "1",     "-1",      "2",          "0.5",         "255",        "256",
    "399",   "32767", "65536", "1000000", "2147483647", "-2147483648", "4294967295", "9223372036854775807",
    "1e-45", "1e-9",  "1e9",   "1e19",    "3e38",       "-3e38",       "1e308",      "1e-320"};

/// Mutations that keep a text well formed, so that inputs get past the parser. Random bytes seldom do.
class TextMutator {
public:
    TextMutator(std::string text, unsigned seed) : text_{std::move(text)}, random_{seed} {}

    std::string mutated() && {
        const std::size_t edit = below(8);
        if (edit < 4) {
            replace(any_number(), edge_numbers[below(edge_numbers.size())]);
        } else if (edit < 6) {
            replace(any_between('"'), any_between('"'));
        } else {
            replace(any_between('\n'),
                    edit == 6 ? "" : std::string{any_between('\n')}.append("\n").append(any_between('\n')));
        }
        return std::move(text_);
    }

private:
    std::size_t below(std::size_t end) { return random_() % end; }
    std::size_t any_place() { return below(text_.size() + 1); }

    [[nodiscard]] std::string_view between(std::size_t start, std::size_t end) const {
        return std::string_view{text_}.substr(std::min(start, text_.size()), end - start);
    }

    std::string_view any_number() {
        constexpr std::string_view in_number = "0123456789.-e";
        const std::size_t digit = text_.find_first_of("0123456789", any_place());
        return between(text_.find_last_not_of(in_number, digit) + 1, text_.find_first_not_of(in_number, digit));
    }

    std::string_view any_between(char mark) {
        const std::size_t start = text_.rfind(mark, any_place()) + 1;
        return between(start, text_.find(mark, start));
    }

    void replace(std::string_view piece, std::string_view with) {
        text_.replace(piece.data() - text_.data(), piece.size(), std::string{with});
    }

    std::string text_;
    std::minstd_rand random_;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's interface.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (const std::string_view argument : std::span{*argv, static_cast<std::size_t>(*argc)}) {
        for (const kineo::fuzz::Target& target : kineo::fuzz::targets) {
            if (argument == std::string{"--target="}.append(target.name)) chosen = &target;
        }
    }
    if (chosen != nullptr) return 0;
    for (const kineo::fuzz::Target& target : kineo::fuzz::targets) std::cout << target.name << '\n';
    std::exit(*argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE);
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed) {
    const bool is_binary = std::ranges::count(data, data + size, 0) > 0;
    if (is_binary || seed % 2 == 0) return LLVMFuzzerMutate(data, size, max_size);
    return TextMutator{{data, data + size}, seed}.mutated().copy(reinterpret_cast<char*>(data), max_size);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    kineo::fuzz::run(*chosen, {reinterpret_cast<const char*>(data), size});
    return 0;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
