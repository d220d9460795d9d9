#include "formats/spine/json_keys.hpp"

#include <algorithm>
#include <tuple>

#include "formats/spine/units.hpp"

namespace kineo::detail::spine::json {
namespace {

void read_key_color(const Value& member, KeyFields fields, KeyValues& values) {
    const bool has_dark = fields.back().channel == Channel::dark_blue;
    const std::size_t light_count = fields.size() - (has_dark ? 3 : 0);
    if (member.is("color", "light")) {
        std::copy_n(fractions_of(read_color(member)).begin(), light_count, values.begin());
    } else if (has_dark && member.is("dark")) {
        std::copy_n(fractions_of(read_color(member)).begin(), 3, &values[light_count]);
    }
}

}  // namespace

void KeyReader::read_values(const Value& keys, KeyFields fields) {
    if (!clips_.start_timeline(keys.size_hint(), fields.size())) return;
    for (const Value& object : keys.items()) read_key(object, fields, clips_.add_key());
}

void KeyReader::read_key(const Value& object, KeyFields fields, FileKey& key) {
    const bool is_color = fields.front().channel == Channel::red;
    unsigned given = 0;
    key.handles[2] = key.handles[3] = 1;  // For 3.8.
    for (const Value& member : object.members()) {
        if (member.is("time")) {
            key.time = member.real();
        } else if (read_curve(member, curved_fields(fields), key)) {
            continue;
        } else if (is_color) {
            read_key_color(member, fields, key.values);
        } else if (const auto field = std::ranges::find_if(
                       fields, [&](const KeyField& one) { return member.is(one.key, one.old_key); });
                   field != fields.end() && !member.key().empty()) {
            const auto at = static_cast<std::size_t>(field - fields.begin());
            key.values[at] = is_flag(field->channel) ? static_cast<float>(member.boolean()) : member.real();
            given |= 1U << at;
        }
    }
    if (is_color) {
        std::ignore = object.require("color", "light");
        return;
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if ((given >> i & 1) == 0) key.values[i] = fields[i].copies_previous ? key.values[i - 1] : fields[i].fallback;
    }
}

void KeyReader::read_deforms(const Value& keys) {
    if (!clips_.start_timeline(keys.size_hint())) return;
    for (const Value& object : keys.items()) {
        FileKey& key = clips_.add_key();
        read_key(object, deform_fields, key);
        object["vertices"].all_numbers(numbers_);
        key.item = clips_.add_deform(static_cast<std::uint32_t>(object["offset"].integer(0, 0)), numbers_);
    }
}

inline bool KeyReader::read_curve(const Value& member, std::size_t channels, FileKey& key) {
    if (version_ < v4_0 && (member.is("c2", "c3") || member.is("c4"))) {
        key.handles[static_cast<std::size_t>(member.key()[1] - '1')] = member.real();
        return true;
    }
    if (!member.is("curve")) return false;

    key.to_next = Interpolation::bezier;
    if (member.kind() == JsonKind::string) {
        key.to_next = member.string() == "stepped" ? Interpolation::hold : Interpolation::linear;
    } else if (member.kind() == JsonKind::number && version_ < v4_0) {
        key.handles[0] = member.real();
    } else {
        member.first_numbers(std::span{key.handles}.first(version_ < v4_0 ? 4 : 4 * channels));
    }
    return true;
}

}  // namespace kineo::detail::spine::json
