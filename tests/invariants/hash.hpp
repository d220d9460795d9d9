#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "kineo/model/events.hpp"
#include "kineo/model/geometry.hpp"

namespace kineo::test {

struct Hash {
    std::uint64_t value = 14'695'981'039'346'656'037U;

    template <class... Numbers>
    void add(Numbers... numbers) {
        ((value = std::rotl((value ^ static_cast<std::uint64_t>(numbers)) * 1'099'511'628'211U, 23)), ...);
    }
    void add_text(std::string_view text) {
        for (const char c : text) add(static_cast<unsigned char>(c));
    }
    void add_event(const Event& event) {
        add(event.kind, event.clip, event.frame, event.at.count(), event.tween);
        add_text(event.name);
    }
    void add_point(Vec2 point) {
        add(std::bit_cast<std::uint32_t>(point.x + 0.F), std::bit_cast<std::uint32_t>(point.y + 0.F));
    }
};

}  // namespace kineo::test
