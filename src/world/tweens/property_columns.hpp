#pragma once

#include <array>
#include <vector>

#include "kineo/model/properties.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// Every sprite's `Properties`. A property takes no memory until some sprite has a value other than its default.
class PropertyColumns {
public:
    [[nodiscard]] Properties operator[](Row row) const {
        Properties properties;
        for (std::size_t id = 0; id < property_count; ++id) {
            if (row < columns_[id].size()) properties[static_cast<Property>(id)] = columns_[id][row];
        }
        return properties;
    }

    /// For the properties that move and fade a sprite.
    [[nodiscard]] float get(Property property, Row row) const {
        const std::vector<float>& values = columns_[static_cast<std::size_t>(property)];
        const bool is_factor =
            property == Property::scale_x || property == Property::scale_y || property == Property::alpha;
        const float fallback = is_factor ? 1 : 0;
        return row < values.size() ? values[row] : fallback;
    }

    /// The rows past its end have the default.
    [[nodiscard]] std::span<const float> column(Property property) const {
        return columns_[static_cast<std::size_t>(property)];
    }

    void set(Row row, const Properties& properties) {
        for (std::size_t id = 0; id < property_count; ++id) {
            const auto property = static_cast<Property>(id);
            if (properties[property] != defaults[property]) extend(property, row);
            if (row < columns_[id].size()) columns_[id][row] = properties[property];
        }
    }

    /// Grows the property's column to include the row.
    void extend(Property property, Row row) {
        std::vector<float>& values = columns_[static_cast<std::size_t>(property)];
        if (row >= values.size()) values.resize(row + std::size_t{1}, defaults[property]);
    }

    [[nodiscard]] float* data(Property property) { return columns_[static_cast<std::size_t>(property)].data(); }

    void keep(std::span<const Row> kept) {
        for (std::vector<float>& values : columns_) keep_rows(values, kept);
    }

private:
    static constexpr Properties defaults{};

    std::array<std::vector<float>, property_count> columns_;
};

}  // namespace kineo::detail
