#include "sheet.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "kineo/image/pack.hpp"

namespace samples {
namespace {

using kineo::Rect;
using kineo::Size;

Size cell_size(const Sheet& sheet) { return sheet.clips[0].cells[0].image().size(); }

int columns(const Sheet& sheet) {
    std::size_t most = 0;
    for (const Clip& clip : sheet.clips) most = std::max(most, clip.cells.size());
    return static_cast<int>(most);
}

int row_of(const Sheet& sheet, const Clip& clip) { return static_cast<int>(&clip - sheet.clips.data()); }

Rect to_rect(Vec2 at, Size size) {
    return {at.x, at.y, static_cast<float>(size.width), static_cast<float>(size.height)};
}

Rect cell_rect(const Sheet& sheet, const Clip& clip, const Frame& frame) {
    const Size size = cell_size(sheet);
    return to_rect({static_cast<float>(frame.cell * size.width), static_cast<float>(row_of(sheet, clip) * size.height)},
                   size);
}

double seconds(const Frame& frame) { return frame.milliseconds / 1000.0; }

/// What follows `item` in a JSON list.
template <class T>
const char* separator(const std::vector<T>& list, const T& item) {
    return &item == &list.back() ? "\n" : ",\n";
}

/// Writes one element a line. Nothing is escaped: the texts are this program's own.
class Xml {
public:
    void open(const std::string& name) {
        line() << '<' << name << ">\n";
        open_.push_back(name);
    }

    void close() {
        const std::string name = open_.back();
        open_.pop_back();
        line() << "</" << name << ">\n";
    }

    void leaf(const char* name, const auto& value) { line() << '<' << name << '>' << value << "</" << name << ">\n"; }

    [[nodiscard]] std::string text() const { return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" + out_.str(); }

private:
    std::ostream& line() { return out_ << std::string(2 * open_.size(), ' '); }

    std::ostringstream out_;
    std::vector<std::string> open_;
};

void write_hit_box(Xml& xml, const Rect& box) {
    xml.open("ShapeCollectionSave");
    xml.open("AxisAlignedRectangleSaves");
    xml.open("AxisAlignedRectangleSave");
    xml.leaf("X", box.x + box.width / 2);
    xml.leaf("Y", -(box.y + box.height / 2));
    xml.leaf("ScaleX", box.width / 2);
    xml.leaf("ScaleY", box.height / 2);
    xml.leaf("Name", "HitBox");
    xml.close();
    xml.close();
    xml.close();
}

void write_frame(Xml& xml, const Sheet& sheet, const Clip& clip, const Frame& frame) {
    const Canvas& canvas = clip.cells[frame.cell];
    const Rect cell = cell_rect(sheet, clip, frame);
    const auto [pixels, corner] = kineo::trimmed(canvas.image());
    const Rect drawn = to_rect(corner, pixels.size());

    xml.open("Frame");
    xml.leaf("TextureName", sheet.name + ".png");
    xml.leaf("FrameLength", seconds(frame));
    xml.leaf("LeftCoordinate", cell.x + drawn.x);
    xml.leaf("RightCoordinate", cell.x + drawn.right());
    xml.leaf("TopCoordinate", cell.y + drawn.y);
    xml.leaf("BottomCoordinate", cell.y + drawn.bottom());
    xml.leaf("RelativeX", drawn.x + drawn.width / 2 - canvas.origin().x);
    xml.leaf("RelativeY", canvas.origin().y - (drawn.y + drawn.height / 2));
    if (frame.flash) {
        xml.leaf("Red", +frame.flash->r);
        xml.leaf("Green", +frame.flash->g);
        xml.leaf("Blue", +frame.flash->b);
        xml.leaf("ColorOperation", "Add");
    }
    if (frame.hit_box) write_hit_box(xml, *frame.hit_box);
    if (frame.event) {
        xml.open("Events");
        xml.open("Event");
        xml.leaf("Name", frame.event->name);
        if (!frame.event->data.empty()) xml.leaf("Data", frame.event->data);
        xml.close();
        xml.close();
    }
    xml.close();
}

/// Whether a `frameRange` is enough to describe the clip.
bool is_plain_run(const Clip& clip) {
    int cell = 0;
    return std::ranges::all_of(clip.frames, [&](const Frame& frame) {
        return frame.cell == cell++ && frame.milliseconds == clip.frames[0].milliseconds && !frame.event &&
               frame.lift == 0;
    });
}

void write_bank_frames(std::ostream& out, const Sheet& sheet, const Clip& clip) {
    if (is_plain_run(clip)) {
        const int first = row_of(sheet, clip) * columns(sheet);
        out << R"(      "frameRange": {"start": )" << first << R"(, "end": )" << first + clip.frames.back().cell
            << R"(, "frameDuration": )" << seconds(clip.frames[0]) << "}\n";
        return;
    }
    out << "      \"frames\": [\n";
    for (const Frame& frame : clip.frames) {
        const Rect rect = cell_rect(sheet, clip, frame);
        out << R"(        {"srcRect": {"x": )" << rect.x << R"(, "y": )" << rect.y << R"(, "w": )" << rect.width
            << R"(, "h": )" << rect.height << R"(}, "duration": )" << seconds(frame) << R"(, "hotSpot": {"x": )"
            << rect.width / 2 << R"(, "y": )" << rect.height / 2 + frame.lift << '}';
        if (frame.event) out << R"(, "events": [)" << std::quoted(frame.event->name) << ']';
        out << '}' << separator(clip.frames, frame);
    }
    out << "      ]\n";
}

}  // namespace

void Clip::add(Canvas cell, Frame frame) {
    frame.cell = static_cast<int>(cells.size());
    cells.push_back(std::move(cell));
    frames.push_back(std::move(frame));
}

kineo::Image Sheet::picture() const {
    const Size size = cell_size(*this);
    kineo::Image image{{size.width * columns(*this), size.height * static_cast<int>(clips.size())}};
    for (const Clip& clip : clips) {
        const int top = row_of(*this, clip) * size.height;
        int left = 0;
        for (const Canvas& cell : clip.cells) {
            for (int y = 0; y < size.height; ++y) std::ranges::copy(cell.image().row(y), &image.at(left, top + y));
            left += size.width;
        }
    }
    return image;
}

std::string Sheet::achx() const {
    Xml xml;
    xml.open("AnimationChainArraySave");
    xml.leaf("FileRelativeTextures", "true");
    xml.leaf("TimeMeasurementUnit", "Second");
    xml.leaf("CoordinateType", "Pixel");
    for (const Clip& clip : clips) {
        xml.open("AnimationChain");
        xml.leaf("Name", clip.name);
        if (!clip.loop) xml.leaf("Loop", "false");
        for (const Frame& frame : clip.frames) write_frame(xml, *this, clip, frame);
        xml.close();
    }
    xml.close();
    return xml.text();
}

std::string Sheet::achj() const {
    std::ostringstream out;
    out << R"({
  "fileRelativeTextures": true,
  "timeMeasurementUnit": "Second",
  "coordinateType": "Pixel",
  "animationChains": [
)";
    for (const Clip& clip : clips) {
        out << "    {\n      \"name\": " << std::quoted(clip.name) << ",\n      \"frames\": [\n";
        for (const Frame& frame : clip.frames) {
            const Rect rect = cell_rect(*this, clip, frame);
            out << R"(        {"textureName": )" << std::quoted(name + ".png") << R"(, "frameLength": )"
                << seconds(frame) << R"(, "leftCoordinate": )" << rect.x << R"(, "rightCoordinate": )" << rect.right()
                << R"(, "topCoordinate": )" << rect.y << R"(, "bottomCoordinate": )" << rect.bottom()
                << (frame.mirrored ? R"(, "flipHorizontal": true})" : "}") << separator(clip.frames, frame);
        }
        out << "      ]\n    }" << separator(clips, clip);
    }
    out << "  ]\n}\n";
    return out.str();
}

std::string Sheet::bank() const {
    std::ostringstream out;
    out << std::boolalpha << "{\n"
        << R"(  "id": )" << std::quoted(name) << ",\n"
        << R"(  "spritesheetPath": )" << std::quoted(name + ".png") << ",\n"
        << R"(  "frameWidth": )" << cell_size(*this).width << ",\n"
        << R"(  "frameHeight": )" << cell_size(*this).height << ",\n"
        << R"(  "columns": )" << columns(*this) << ",\n"
        << R"(  "animations": [)" << '\n';
    for (const Clip& clip : clips) {
        out << "    {\n"
            << R"(      "name": )" << std::quoted(clip.name) << ",\n"
            << R"(      "loop": )" << clip.loop << ",\n";
        if (!clip.next.empty()) out << R"(      "nextAnimation": )" << std::quoted(clip.next) << ",\n";
        write_bank_frames(out, *this, clip);
        out << "    }" << separator(clips, clip);
    }
    out << "  ]\n}\n";
    return out.str();
}

}  // namespace samples
