#include <algorithm>
#include <bitset>

#include "formats/achx/achx.hpp"
#include "formats/achx/fields.hpp"
#include "parse/strings.hpp"
#include "parse/xml.hpp"

namespace kineo::achx {
namespace {

using Element = pugi::xml_node;

/// `xsi:nil="true"`, under whatever prefix the writer chose.
bool is_nil(Element element) {
    for (pugi::xml_attribute at = element.first_attribute(); detail::exists(at); at = at.next_attribute()) {
        if (std::string_view{at.name()}.ends_with(":nil")) return at.as_bool();
    }
    return false;
}

bool holds_something(Element element) {
    return element.type() == pugi::node_element &&
           (!element.first_child().empty() || !detail::trim(element.value()).empty());
}

template <class Visit>
void for_each_child(Element parent, const Visit& visit) {
    for (Element child = parent.first_child(); detail::exists(child); child = child.next_sibling()) {
        visit(child, std::string_view{child.name()});
    }
}

class XmlParser {
public:
    XmlParser(detail::ReadContext& context, Source::File* editable)
        : xml_{context.input.xml()},
          diagnostics_{context.diagnostics},
          budget_{context.options.limits},
          editable_{editable} {}

    /// Reads everything except the chains. Settings may come after them in the file.
    Document read_settings() {
        Document document;
        const Element root = xml_.root();
        if (const std::optional<Diagnostic>& error = xml_.error()) {
            diagnostics_.add(*error);
        } else if (is_element_of<Document>(root.name())) {
            read(root, document);
        } else {
            report(Severity::error, root,
                   concat("the root element must be ", Schema<Document>::element, ", not ", shown(root.name())));
        }
        return document;
    }

    /// Null after the last. Every chain reuses the same memory, which makes a large file load faster.
    Chain* read_chain() {
        if (chains_read_ == chain_elements_.size()) return nullptr;
        for (Frame& frame : chain_.frames) spare_strings_.push_back(std::move(frame.texture));
        chain_.frames.clear();
        chain_ = {.frames = std::move(chain_.frames)};
        read(chain_elements_[chains_read_++], chain_);
        return &chain_;
    }

private:
    template <Record T>
    void read(Element element, T& record) {
        std::bitset<std::tuple_size_v<decltype(Schema<T>::fields)>> seen;
        set_origin(record, editable_, element.offset_debug());
        for_each_child(element,
                       [&](Element child, std::string_view name) { read_child<0>(child, name, record, seen); });
    }

    /// Tries the fields from `Row` on. `Row` is a constant so that each name comparison is inlined.
    template <std::size_t Row, Record T, std::size_t Rows>
    void read_child(Element child, std::string_view name, T& record, std::bitset<Rows>& seen) {
        if constexpr (Row == Rows) {
            read_unknown(child, name, record);
        } else {
            constexpr auto field = std::get<Row>(Schema<T>::fields);
            if (name.size() != field.xml.size() || !std::equal(field.xml.begin(), field.xml.end(), name.begin())) {
                return read_child<Row + 1>(child, name, record, seen);
            }
            read_field(child, name, record.*field.member, seen[Row]);
            seen[Row] = true;
        }
    }

    template <class Value>
    void read_field(Element element, std::string_view name, Value& value, bool seen) {
        if constexpr (Unwrapped<Value>) {
            add_item(element, value);
        } else if (seen) {
            report(Severity::warning, element, concat(name, " is given again; the first is used"));
        } else if (!try_read_fast(element, value) && !is_nil(element)) {
            read(element, value);
        }
    }

    /// A fast path for short decimals, which make up most of a file.
    static bool try_read_fast(Element element, float& value) { return detail::read_short_decimal(element, value); }
    static bool try_read_fast(Element /*element*/, auto& /*value*/) { return false; }

    template <Record T>
    void read_unknown(Element element, std::string_view name, T& record) {
        if constexpr (std::same_as<T, Shapes>) read_other_shapes(element, name, record);
        if (editable_ != nullptr && name != mixed_shapes && holds_something(element)) {
            editable_->skipped.insert(detail::repair_utf8(name));
        }
        static constexpr auto known = known_names<T>(Dialect::xml);
        report_unknown(element, known);
    }

    void report_unknown(Element element, std::span<const std::string_view> known) {
        if (element.type() != pugi::node_element) return;
        if (const auto message = unknown_name("element", element.name(), known, detail::UnknownNames::all)) {
            report(Severity::warning, element, *message, Cause::left_out);
        }
    }

    void read_other_shapes(Element element, std::string_view name, Shapes& shapes) {
        if (name == mixed_shapes) {
            static constexpr std::array kinds{Schema<Rectangle>::element, Schema<Circle>::element,
                                              Schema<Polygon>::element};
            for_each_child(element, [&](Element child, std::string_view kind) {
                if (is_element_of<Rectangle>(kind)) read(child, shapes.rectangles.emplace_back());
                if (is_element_of<Circle>(kind)) read(child, shapes.circles.emplace_back());
                if (is_element_of<Polygon>(kind)) read(child, shapes.polygons.emplace_back());
                report_unknown(child, kinds);
            });
        } else if (!element.first_child().empty() && (name == "AxisAlignedCubeSaves" || name == "SphereSaves")) {
            report(Severity::warning, element, concat(name, " is ignored: its shapes are 3D"));
        }
    }

    template <Record T>
    void read(Element wrapper, std::vector<T>& items) {
        for_each_child(wrapper, [&](Element child, std::string_view name) {
            if (is_element_of<T>(name)) {
                read(child, items.emplace_back());
            } else {
                report_unknown(child, {&Schema<T>::element, 1});
            }
        });
    }

    void add_item(Element element, std::vector<Chain>& /*left for read_chain*/) { chain_elements_.push_back(element); }

    void add_item(Element element, std::vector<Frame>& frames) {
        if (!budget_.take(1)) {
            if (!std::exchange(over_limit_, true))
                report(Severity::error, element, budget_.error_message(), Cause::over_limit);
            return;
        }
        Frame& frame = frames.emplace_back();
        if (!spare_strings_.empty()) {
            frame.texture = std::move(spare_strings_.back().erase());
            spare_strings_.pop_back();
        }
        in_frame_ = true;
        read(element, frame);
        in_frame_ = false;
    }

    template <class Value>
    void read(Element element, std::optional<Value>& value) {
        read(element, value.emplace());
    }

    void read(Element element, std::string& value) {
        const std::string_view text = detail::text_of(element, scratch_);
        if (detail::is_utf8(text)) {
            value = text;
        } else {
            report(Severity::error, element,
                   concat(element.name(), " ", shown(text), " is not valid UTF-8; save the file as UTF-8"));
        }
    }

    void read(Element element, bool& value) { read_scalar(element, value, detail::parse_bool, "true or false"); }
    void read(Element element, int& value) { read_scalar(element, value, detail::parse_int, "a whole number"); }
    void read(Element element, float& value) { read_scalar(element, value, detail::parse_float, "a number"); }

    template <NamedEnum T>
    void read(Element element, T& value) {
        read_scalar(element, value, parse_enum<T>, enum_choices<T>());
    }

    template <class Value>
    void read_scalar(Element element, Value& value, std::optional<Value> (&parse)(std::string_view),
                     std::string_view wanted) {
        const std::string_view text = detail::trim(detail::text_of(element, scratch_));
        if (const std::optional<Value> parsed = parse(text)) {
            value = *parsed;
        } else {
            report(Severity::error, element, concat(element.name(), " ", shown(text), " is not ", wanted));
        }
    }

    static std::string shown(std::string_view text) { return quote(detail::repair_utf8(text)); }

    void report(Severity severity, Element element, std::string_view message, Cause cause = Cause::bad_data) {
        std::string subject;
        if (!chain_.name.empty()) {
            subject = detail::clip_label(chain_.name);
            subject += in_frame_ ? concat(", frame ", chain_.frames.size() - 1, ": ") : ": ";
        }
        diagnostics_.add({severity, xml_.place(element.offset_debug()), concat(subject, message), cause});
    }

    detail::XmlDocument& xml_;
    Diagnostics& diagnostics_;
    detail::FrameBudget budget_;
    Source::File* editable_;
    bool over_limit_ = false;
    std::vector<Element> chain_elements_;
    std::size_t chains_read_ = 0;
    Chain chain_;
    std::vector<std::string> spare_strings_;
    bool in_frame_ = false;
    std::string scratch_;
};

void read_xml(detail::ReadContext& context) {
    context.builder.format = "FlatRedBall chains (XML)";
    const auto locate = [&](Origin origin) { return context.input.xml().place(origin.node); };
    XmlParser parser{context, nullptr};
    add_clips(parser.read_settings(), [&] { return parser.read_chain(); }, locate, context);
}

}  // namespace

bool detect_xml(detail::Input& input) {
    return input.opens_with('<') && is_element_of<Document>(input.xml().root().name());
}

void parse_xml_for_editing(detail::ReadContext& context, Source::File& file) {
    XmlParser parser{context, &file};
    file.document = parser.read_settings();
    while (Chain* chain = parser.read_chain()) file.document.chains.push_back(std::move(*chain));
    file.root = context.input.xml().root().offset_debug();
}

constinit const detail::Format xml_format{
    .detect = detect_xml, .read_asset = read_xml, .writers = xml_writers, .extension = ".achx"};

}  // namespace kineo::achx
