#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <iterator>

#include "formats/achx/xml_writer.hpp"
#include "parse/strings.hpp"

// Writes new text, formatted exactly as FlatRedBall does.
namespace kineo::achx {
namespace {

std::string hex(char32_t number, std::size_t least_digits) {
    std::string digits;
    for (; number != 0 || digits.size() < least_digits; number /= 16)
        digits.insert(0, 1, "0123456789ABCDEF"[number % 16]);
    return digits;
}

class JsonWriter {
public:
    explicit JsonWriter(std::string_view line_end) : layout_{.line_end = line_end} {}

    std::string run(const Document& document) && {
        write(document);
        return std::move(text_);
    }

private:
    template <Record T>
    void write(const T& record) {
        const auto member = [&](const auto& field) {
            if (field.is_omitted(record)) return;
            next_line();
            text_ += concat("\"", field.json, "\": ");
            this->write(record.*field.member);
        };
        std::vector<std::string_view> first;
        if constexpr (requires { Schema<T>::json_first; })
            first.assign(Schema<T>::json_first.begin(), Schema<T>::json_first.end());

        open('{');
        for (const std::string_view key : first) {
            for_each_field<T>([&](const auto& field) {
                if (field.json == key) member(field);
            });
        }
        for_each_field<T>([&](const auto& field) {
            if (std::ranges::count(first, field.json) == 0) member(field);
        });
        close('}');
    }

    template <Record T>
    void write(const std::vector<T>& items) {
        open('[');
        for (const T& item : items) {
            next_line();
            write(item);
        }
        close(']');
    }

    template <class Value>
    void write(const std::optional<Value>& value) {
        if (value) write(*value);
    }

    template <NamedEnum T>
    void write(T word) {
        write(format_value(word));
    }

    void write(bool flag) { text_ += format_value(flag); }
    void write(int number) { text_ += format_value(number); }
    void write(float number) { text_ += format_value(number); }

    void write(const std::string& text) {
        constexpr std::u16string_view with_a_letter = u"\b\t\n\f\r\\";
        constexpr std::u16string_view unsafe_in_html = u"\"&'+<>`";
        text_ += '"';
        for (const char16_t unit : utf8::utf8to16(text)) {
            if (const std::size_t at = with_a_letter.find(unit); at != std::u16string_view::npos) {
                text_ += {'\\', "btnfr\\"[at]};
            } else if (unit < u' ' || unit > u'~' || unsafe_in_html.find(unit) != std::u16string_view::npos) {
                text_ += concat("\\u", hex(unit, 4));
            } else {
                text_ += static_cast<char>(unit);
            }
        }
        text_ += '"';
    }

    [[nodiscard]] bool has_just_opened() const { return text_.back() == '{' || text_.back() == '['; }

    void open(char bracket) {
        text_ += bracket;
        layout_.indent += layout_.step;
    }

    void next_line() { text_ += concat(has_just_opened() ? "" : ",", layout_.new_line()); }

    void close(char bracket) {
        layout_.indent.resize(layout_.indent.size() - layout_.step.size());
        if (!has_just_opened()) text_ += layout_.new_line();
        text_ += bracket;
    }

    Layout layout_;
    std::string text_;
};

}  // namespace

std::string format_value(float number) {
    std::array<char, 32> buffer{};
    char* const end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::scientific).ptr;
    std::string text{buffer.data(), end};
    const std::size_t e = text.find('e');
    const int exponent = detail::parse_int(text.substr(e + 1)).value_or(0);
    if (exponent < -4 || exponent >= 9) return text.replace(e, 1, "E");

    // Fixed notation would spell 123456790 as 123456792, so the point is moved by hand.
    const std::string_view sign = text.starts_with('-') ? "-" : "";
    std::string digits = text.substr(sign.size(), e - sign.size());
    std::erase(digits, '.');
    const auto places = static_cast<std::size_t>(std::abs(exponent + 1));
    if (exponent < 0) return concat(sign, "0.", std::string(places, '0'), digits);
    if (digits.size() > places) return concat(sign, digits.insert(places, "."));
    return concat(sign, digits, std::string(places - digits.size(), '0'));
}

std::string XmlWriter::content(const std::string& text, const Layout& layout) const {
    std::string escaped;
    for (const char32_t letter : utf8::utf8to32(text)) {
        if (letter == U'&') {
            escaped += "&amp;";
        } else if (letter == U'<') {
            escaped += "&lt;";
        } else if (letter == U'>') {
            escaped += "&gt;";
        } else if (letter == U'\n' && !layout.line_end.empty()) {
            escaped += layout.line_end;
        } else if (letter == U'\r' || letter > max_code_point) {  // A parser would turn a bare return into a line feed.
            escaped += concat("&#x", hex(letter, 1), ";");
        } else {
            utf8::append(letter, std::back_inserter(escaped));
        }
    }
    return escaped;
}

std::string XmlWriter::enclose(std::string_view name, std::string_view children, const Layout& layout) {
    if (children.empty()) return concat("<", name, " />");
    return concat("<", name, ">", children, layout.new_line(), "</", name, ">");
}

std::string write_json(const Document& document, const Source::File* source) {
    if (source == nullptr) return JsonWriter{"\n"}.run(document);
    // UTF-16 becomes UTF-8, which is all that FlatRedBall reads.
    std::string decoded;
    const std::string_view old = detail::decode_text(source->bytes, decoded);
    const std::string_view mark = old.size() != source->bytes.size() ? "\xEF\xBB\xBF" : "";
    const std::string_view line_end = old.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
    return concat(mark, JsonWriter{line_end}.run(document), old.substr(old.find_last_not_of(" \t\r\n") + 1));
}

}  // namespace kineo::achx
