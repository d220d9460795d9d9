#include "formats/achx/achx.hpp"
#include "formats/achx/fields.hpp"

namespace kineo::achx {
namespace {

using detail::JsonKind;
using detail::JsonValue;

class JsonParser {
public:
    JsonParser(const Limits& limits, Source::File* editable) : budget_{limits}, editable_{editable} {}

    template <Record T>
    void read(JsonValue json, T& record) {
        const JsonValue object = json.object();
        set_origin(record, editable_, json.index());
        static constexpr auto known = known_names<T>(Dialect::json);
        object.report_unknown_keys(known);
        if (editable_ != nullptr) note_unknown_keys<T>(object);
        for_each_field<T>([&](const auto& field) {
            if (const JsonValue member = object[field.json]) this->read(member, record.*field.member);
        });
    }

private:
    template <Record T>
    void note_unknown_keys(JsonValue object) {
        for (const JsonValue& member : object.members()) {
            const bool known = any_field<T>([&](const auto& field) { return field.json == member.key(); });
            if (!known && member.quiet().string() != kineo_mark) editable_->skipped.emplace(member.key());
        }
    }

    template <Record T>
    void read(JsonValue json, std::vector<T>& items) {
        for (const JsonValue& item : json.items()) read(item, items.emplace_back());
    }

    void read(JsonValue json, std::vector<Chain>& chains) {
        for (const JsonValue& item : json.items()) {
            const std::string_view name = item.quiet()["name"].string();
            const std::string subject = name.empty() ? std::string{} : detail::clip_label(name);
            read(item.about(subject), chains.emplace_back());
        }
    }

    void read(JsonValue json, std::vector<Frame>& frames) {
        const std::vector<JsonValue> items = json.items();
        if (!budget_.take(items.size())) return json.error(budget_.error_message(), Cause::over_limit);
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
        // A colour of 1.0 was probably meant on a scale of 0 to 1, so it is rejected.
        if (json.kind() == JsonKind::number && json.compact().find_first_of(".eE") != std::string::npos) {
            return json.reject("a whole number with no point or exponent");
        }
        value = json.integer(value);
    }

    template <NamedEnum T>
    static void read(JsonValue json, T& value) {
        const std::optional<T> word = parse_enum<T>(json.quiet().string());
        if (!word) json.reject(enum_choices<T>());
        value = word.value_or(value);
    }

    detail::FrameBudget budget_;
    Source::File* editable_;
};

void read_json(detail::ReadContext& context) {
    context.builder.format = "FlatRedBall chains (JSON)";
    const auto locate = [&](Origin origin) {
        return context.input.json().place(static_cast<std::uint32_t>(origin.node));
    };
    Document document;
    JsonParser{context.options.limits, nullptr}.read(context.json_object(), document);
    if (!detect_json(context.input) && !JsonValue{context.input.json()}.members().empty()) {
        context.diagnostics.warning(locate({}), "there is no \"animationChains\", so there are no clips");
    }
    auto next = document.chains.begin();
    add_clips(document, [&] { return next != document.chains.end() ? &*next++ : nullptr; }, locate, context);
}

}  // namespace

bool detect_json(detail::Input& input) {
    const auto has_key = [&](std::string_view key) {
        return input.is_broken_json() ? input.mentions_key(key) : static_cast<bool>(JsonValue{input.json()}[key]);
    };
    return has_key("animationChains") || has_key("fileRelativeTextures");
}

void parse_json_for_editing(detail::ReadContext& context, Source::File& file) {
    JsonParser{context.options.limits, &file}.read(context.json_object(), file.document);
}

constinit const detail::Format json_format{
    .detect = detect_json, .read_asset = read_json, .writers = json_writers, .extension = ".achj"};

}  // namespace kineo::achx
