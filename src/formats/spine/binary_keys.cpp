#include "formats/spine/binary_keys.hpp"

namespace kineo::detail::spine::binary {

template <class ReadKey>
void KeyReader::read_curved(KeyFields fields, const ReadKey& read_key) {
    const std::uint32_t count = in_.count(4);
    const bool is_old = reader_.version < v4_0;
    if (!is_old) in_.varint();  // How many curves there are.
    if (!clips_.start_timeline(count, fields.size())) return;
    for (std::uint32_t i = 0; i < count && !in_.failed(); ++i) {
        FileKey& key = clips_.add_key();
        if (is_old) {
            read_key(key, i + 1 < count ? &key : nullptr);
        } else {
            read_key(key, i > 0 ? &clips_.keys()[i - 1] : nullptr);
        }
    }
}

void KeyReader::read_curve(FileKey* key, KeyFields fields) {
    if (key != nullptr)
        set_curve(key, static_cast<Interpolation>(in_.checked_index(in_.byte(), 3, "curve type")), fields);
}

void KeyReader::set_curve(FileKey* key, Interpolation curve, KeyFields fields) {
    if (key == nullptr) return;
    key->to_next = curve;
    if (curve != Interpolation::bezier) return;
    const std::size_t count = reader_.version < v4_0 ? 4 : 4 * curved_fields(fields);
    for (float& number : std::span{key->handles}.first(count)) number = in_.real();
}

void KeyReader::read_values(KeyFields fields) {
    read_curved(fields, [&](FileKey& key, FileKey* curved) {
        key.time = in_.real();
        key.values = reader_.values(fields);
        read_curve(curved, fields);
    });
}

void KeyReader::read_colors(KeyFields fields) {
    read_curved(fields, [&](FileKey& key, FileKey* curved) {
        key.time = in_.real();
        for (std::size_t i = 0; i < fields.size(); ++i) {
            if (fields[i].channel == Channel::dark_red && reader_.version < v4_0) in_.skip(1);
            key.values[i] = static_cast<float>(in_.byte()) / 255;
        }
        read_curve(curved, fields);
    });
}

void KeyReader::read_ik() {
    const auto number = [](bool flag) { return flag ? 1.0F : 0.0F; };
    read_curved(ik_fields, [&](FileKey& key, FileKey* curved) {
        if (reader_.version >= v4_2) {
            const Flags flags = in_.flags();
            key.time = in_.real();
            key.values = {in_.mix(flags, 0), in_.real_if(flags[2]), number(flags[3]), number(flags[4]),
                          number(flags[5])};
            const Interpolation unless_held = flags[7] ? Interpolation::bezier : Interpolation::linear;
            return set_curve(curved, flags[6] ? Interpolation::hold : unless_held, ik_fields);
        }
        key.time = in_.real();
        key.values = {in_.real(), in_.real()};
        if (reader_.version >= v4_0) read_curve(curved, ik_fields);
        key.values[2] = number(in_.byte() == 1);
        key.values[3] = number(in_.boolean());
        key.values[4] = number(in_.boolean());
        if (reader_.version < v4_0) read_curve(curved, ik_fields);
    });
}

void KeyReader::read_deforms() {
    read_curved(deform_fields, [&](FileKey& key, FileKey* curved) {
        key.time = in_.real();
        if (reader_.version >= v4_0) read_curve(curved, deform_fields);
        const std::uint32_t count = in_.count(4);
        const std::uint32_t first = count > 0 ? in_.varint() : 0;
        in_.reals(count, numbers_);
        key.item = clips_.add_deform(first, numbers_);
        if (reader_.version < v4_0) read_curve(curved, deform_fields);
    });
}

}  // namespace kineo::detail::spine::binary
