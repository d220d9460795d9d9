#pragma once

#include <vector>

#include "formats/spine/binary_reader.hpp"

namespace kineo::detail::spine::binary {

/// Reads the keys of one timeline into a `ClipBuilder`.
class KeyReader {
public:
    explicit KeyReader(Reader& reader) : reader_{reader}, in_{reader.in}, clips_{reader.clips} {}

    /// Keys with a float for each field, and a curve.
    void read_values(KeyFields fields);
    /// The same with a byte for each field.
    void read_colors(KeyFields fields);
    void read_ik();
    void read_deforms();

    /// Keys that hold. `read_item` reads what follows the time, and gives the key's item.
    template <class ReadItem>
    void read_items(const ReadItem& read_item) {
        std::uint32_t left = in_.count(4);
        if (!clips_.start_timeline(left)) return;
        for (; left > 0 && !in_.failed(); --left) {
            FileKey& key = clips_.add_key();
            key.time = in_.real();
            key.item = read_item();
        }
    }

private:
    /// Reads the counts, and calls `read_key` with each new key. It is also given the key whose curve is stored with
    /// this one, or null: in 3.8 that is this key, unless it is the last, and from 4.0 the one before.
    template <class ReadKey>
    void read_curved(KeyFields fields, const ReadKey& read_key);
    /// Each does nothing for a null key.
    void read_curve(FileKey* key, KeyFields fields);
    void set_curve(FileKey* key, Interpolation curve, KeyFields fields);

    Reader& reader_;
    ByteCursor& in_;
    ClipBuilder& clips_;
    std::vector<float> numbers_;
};

}  // namespace kineo::detail::spine::binary
