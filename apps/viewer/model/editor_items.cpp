// The editor's selection, and its edits of shapes, points and the origin.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "model/editor.hpp"
#include "model/handles.hpp"

namespace kineo::viewer {
namespace {

template <class T>
const T* find_item(std::span<const T> all, const Item& item) {
    std::size_t nth = 0;
    for (const T& each : all) {
        if (each.name == item.name && nth++ == item.nth) return &each;
    }
    return nullptr;
}

template <class T>
void list_items(std::span<const T> all, Item::Kind kind, std::vector<Item>& items) {
    std::map<std::string_view, std::size_t> counts;
    for (const T& each : all) items.push_back({kind, each.name, counts[each.name]++});
}

bool is_within(Vec2 a, Vec2 b, float reach) { return std::hypot(a.x - b.x, a.y - b.y) <= reach; }

Vec2 whole_pixels(Vec2 v) { return {std::round(v.x), std::round(v.y)}; }

}  // namespace

std::vector<Item> Editor::items() const {
    std::vector<Item> all{Item{}};
    list_items(pose().shapes(), Item::Kind::shape, all);
    list_items(pose().points(), Item::Kind::point, all);
    return all;
}

const Shape* Editor::selected_shape() const {
    return selection && selection->kind == Item::Kind::shape ? find_item(pose().shapes(), *selection) : nullptr;
}

const Point* Editor::selected_point() const {
    return selection && selection->kind == Item::Kind::point ? find_item(pose().points(), *selection) : nullptr;
}

Target Editor::target() const {
    const Item item = selection.value_or(Item{});
    return {art_.find(clip_), frame_, scope, item.name, item.nth};
}

bool Editor::owns_selection() const {
    if (!has_frame()) return false;
    if (selected_shape() != nullptr) return has_entry<Sidecar::ShapeEntry>(file_.sidecar(), art_, target());
    return selected_point() != nullptr && has_entry<Sidecar::PointEntry>(file_.sidecar(), art_, target());
}

Rect Editor::middle_of_frame() const {
    const Rect all = pose().bounds();
    const Vec2 size = whole_pixels({std::max(all.width / 2, 4.F), std::max(all.height / 2, 4.F)});
    const Vec2 corner = whole_pixels(all.center() + origin_ - size * 0.5F);
    return {corner.x, corner.y, size.x, size.y};
}

std::string Editor::unused_name(const std::string& stem) const {
    const auto is_used = [&](const std::string& name) {
        for (const Clip& clip : preview_.clips()) {
            for (const Frame& frame : preview_.frames(clip)) {
                if (std::ranges::count(preview_.shapes(frame), name, &Shape::name) > 0 ||
                    std::ranges::count(preview_.points(frame), name, &Point::name) > 0)
                    return true;
            }
        }
        return false;
    };
    std::string name = stem;
    for (int number = 2; is_used(name); ++number) name = fmt::format("{}{}", stem, number);
    return name;
}

void Editor::add_shape(ShapeKind kind) {
    release();
    Shape shape = shape_in(kind, middle_of_frame());
    shape.name = unused_name("Shape");
    selection = Item{Item::Kind::shape, shape.name};
    edit([&](Sidecar& sidecar) { add_entry(sidecar, art_, target(), Sidecar::ShapeEntry{shape}); });
}

void Editor::add_point() {
    release();
    const Sidecar::PointEntry point{unused_name("Point"), whole_pixels(middle_of_frame().center())};
    selection = Item{Item::Kind::point, point.name};
    edit([&](Sidecar& sidecar) { add_entry(sidecar, art_, target(), point); });
}

void Editor::set_name(const std::string& name) {
    release();
    const auto change =
        selected_shape() != nullptr ? rename_entry<Sidecar::ShapeEntry> : rename_entry<Sidecar::PointEntry>;
    edit([&](Sidecar& sidecar) { change(sidecar, art_, target(), name); });
}

void Editor::rename(const std::string& name) {
    if (!selection || name.empty() || name == selection->name || !owns_selection()) return;
    const Item renamed{selection->kind, name};
    set_name(name);
    selection = renamed;
}

void Editor::remove() {
    if (!owns_selection()) return;
    set_name("");
    selection.reset();
}

void Editor::edit_point(const std::function<void(Sidecar::PointEntry&)>& change) {
    if (selected_point() != nullptr) edit([&](Sidecar& sidecar) { change_entry(sidecar, art_, target(), change); });
}

void Editor::set_behind(bool behind) {
    edit_point([&](Sidecar::PointEntry& point) { point.behind = behind; });
}

void Editor::turn(float degrees) {
    edit_point([&](Sidecar::PointEntry& point) { point.degrees = std::remainder(point.degrees + degrees, 360.F); });
}

std::optional<Item> Editor::item_at(Vec2 at, float reach) const {
    // Points come before the origin, and that before shapes, of which the smallest wins.
    std::optional<Item> found;
    if (is_within(at, {}, reach)) found = Item{};
    float smallest = found ? 0 : std::numeric_limits<float>::infinity();
    for (const Item& item : items()) {
        if (item.kind == Item::Kind::point) {
            const Affine& matrix = find_item(pose().points(), item)->matrix;
            if (is_within(at, {matrix.tx, matrix.ty}, reach)) return item;
        } else if (item.kind == Item::Kind::shape) {
            const Shape& shape = *find_item(pose().shapes(), item);
            if (!is_inside(shape, at) || extent_of(shape) >= smallest) continue;
            smallest = extent_of(shape);
            found = item;
        }
    }
    return found;
}

bool Editor::grab(Vec2 at, float reach) {
    release();
    if (const Shape* shape = selected_shape()) {
        const std::vector<Vec2> handles = handles_of(*shape);
        for (std::size_t i = 0; i < handles.size(); ++i) {
            if (is_within(at, handles[i], reach)) handle_ = i;
        }
    }
    if (!handle_) selection = item_at(at, reach);
    dragging_ = selection.has_value();
    if (dragging_) file_.begin_step();
    return dragging_;
}

void Editor::drag(Vec2 by) {
    if (dragging_) move_selection(whole_pixels(by));
}

void Editor::release() {
    dragging_ = false;
    handle_.reset();
    file_.end_step();
}

void Editor::nudge(Vec2 by) {
    release();
    move_selection(by);
}

void Editor::move_selection(Vec2 by) {
    if (by == Vec2{}) return edit([](Sidecar&) {});  // A click must not copy an entry into the scope.
    if (selection == Item{}) {
        edit([&](Sidecar& sidecar) {
            const Vec2 at = sidecar.origin.value_or(Origin{}).in(art_.clips()[0].box) + by;
            sidecar.origin = Origin::pixels(at.x, at.y);
        });
    } else if (selected_shape() != nullptr) {
        const auto move = [&](Sidecar::ShapeEntry& entry) { drag_shape(entry.shape, handle_, by); };
        edit([&](Sidecar& sidecar) { change_entry<Sidecar::ShapeEntry>(sidecar, art_, target(), move); });
    } else {
        edit_point([&](Sidecar::PointEntry& point) { point.at = point.at + by; });
    }
}

}  // namespace kineo::viewer
