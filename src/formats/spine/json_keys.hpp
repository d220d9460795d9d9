#pragma once

#include <vector>

#include "formats/spine/json_reader.hpp"

namespace kineo::detail::spine::json {

/// Reads the keys of one timeline into a `ClipBuilder`.
class KeyReader {
public:
    explicit KeyReader(Reader& reader) : clips_{reader.clips}, version_{reader.setup.version} {}

    /// Keys with these fields and a curve.
    void read_values(const Value& keys, KeyFields fields);
    void read_deforms(const Value& keys);

    /// Keys that hold. `item_of` gives the item of each.
    template <class ItemOf>
    void read_items(const Value& keys, const ItemOf& item_of) {
        if (!clips_.start_timeline(keys.size_hint())) return;
        for (const Value& object : keys.items()) {
            FileKey& key = clips_.add_key();
            key.time = object["time"].real();
            key.item = item_of(object);
        }
    }

private:
    void read_key(const Value& object, KeyFields fields, FileKey& key);
    /// False if the member is not part of a curve.
    [[nodiscard]] bool read_curve(const Value& member, std::size_t channels, FileKey& key);

    ClipBuilder& clips_;
    Version version_;
    std::vector<float> numbers_;
};

}  // namespace kineo::detail::spine::json
