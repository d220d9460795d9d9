#include "formats/achx/achx.hpp"
#include "formats/achx/fields.hpp"

namespace kineo::achx {
namespace {

using detail::JsonKind;
using detail::JsonValue;

class JsonParser {
public:
    JsonParser(const Limits& limits, Source::File* kept) : budget_{limits}, kept_{kept} {}

    template <Record T>
    void read(JsonValue json, T& record) {
        const JsonValue object = json.object();
        set_origin(record, kept_, json.index());
        static constexpr auto known = known_names<T>(Dialect::json);
        object.report_unknown_keys(known);
        if (kept_ != nullptr) note_unknown_keys<T>(object);
        for_each_field<T>([&](const auto& field) {
            if (const JsonValue member = object[field.json]) this->read(member, record.*field.member);
        });
    }

private:
    template <Record T>
    void note_unknown_keys(JsonValue object) {
        for (const JsonValue& member : object.members()) {
            const bool known = any_field<T>([&](const auto& field) { return field.json == member.key(); });
            if (!known && member.quiet().string() != kineo_mark) kept_->skipped.emplace(member.key());
        }
    }

    template <Record T>
    void read(JsonValue json, std::vector<T>& items) {
        for (const JsonValue& item : json.items()) read(item, items.emplace_back());
    }

    void read(JsonValue json, std::vector<Chain>& chains) {
        for (const JsonValue& item : json.items()) {
            const std::string_view name = item.quiet()["name"].string();
            const std::string subject = name.empty() ? std::string{} : detail::clip_subject(name);
            read(item.about(subject), chains.emplace_back());
        }
    }

    void read(JsonValue json, std::vector<Frame>& frames) {
        const std::vector<JsonValue> items = json.items();
        if (!budget_.take(items.size())) return json.error(budget_.refusal(), Cause::over_limit);
        frames.reserve(items.size());
        for (const JsonValue& item : items) read(item, frames.emplace_back());
    }

    template <class Value>
    void read(JsonValue json, std::optional<Value>& value) {
        read(json, value.emplace());
    }

    static void read(JsonValue json, std::string& value) { value = json.string(); }
    static void read(JsonValue json, bool& value) { value = json.boolean(value); }
    static void read(JsonValue json, float& value) { value = json.real(value); }

    static void read(JsonValue json, int& value) {
        // A colour of 1.0 was most likely meant on a scale of 0 to 1.
        if (json.kind() == JsonKind::number && json.compact().find_first_of(".eE") != std::string::npos) {
            return json.reject("a whole number with no point or exponent");
        }
        value = json.integer(value);
    }

    template <Word T>
    static void read(JsonValue json, T& value) {
        const std::optional<T> word = parse_word<T>(json.quiet().string());
        if (!word) json.reject(word_choice<T>());
        value = word.value_or(value);
    }

    detail::FrameBudget budget_;
    Source::File* kept_;
};

}  // namespace

bool claims_json(detail::Input& input) {
    const auto has_key = [&](std::string_view key) {
        return input.is_broken_json() ? input.mentions_key(key) : static_cast<bool>(JsonValue{input.json()}[key]);
    };
    return has_key("animationChains") || has_key("fileRelativeTextures");
}

void keep_json(detail::Reading& reading, Source::File& file) {
    JsonParser{reading.options.limits, &file}.read(reading.json_object(), file.document);
}

void read_json(detail::Reading& reading) {
    reading.builder.format = "FlatRedBall chains (JSON)";
    const auto locate = [&](Origin origin) {
        return reading.input.json().place(static_cast<std::uint32_t>(origin.node));
    };
    Document document;
    JsonParser{reading.options.limits, nullptr}.read(reading.json_object(), document);
    if (!claims_json(reading.input) && !JsonValue{reading.input.json()}.members().empty()) {
        reading.diagnostics.warning(locate({}), "there is no \"animationChains\", so there are no clips");
    }
    auto next = document.chains.begin();
    add_clips(document, [&] { return next != document.chains.end() ? &*next++ : nullptr; }, locate, reading);
}

}  // namespace kineo::achx
