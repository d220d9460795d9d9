#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kineo::cli {

using Json = nlohmann::ordered_json;

/// The double that prints as the float does, so that 0.1 does not print as 0.10000000149011612.
[[nodiscard]] double number(float value);
[[nodiscard]] Json numbers(std::span<const float> values);
[[nodiscard]] inline Json numbers(std::initializer_list<float> values) { return numbers(std::span{values}); }

template <class Items, class Describe>
[[nodiscard]] Json list_of(const Items& items, Describe describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(describe(item));
    return list;
}

/// Streams one JSON object to standard output. A whole asset as a `Json` value would take many times the asset's
/// memory.
class JsonPrinter {
public:
    template <class Members>
    void object(Members print_members) {
        enclose("{}", print_members);
    }
    template <class Members>
    void object(std::string_view key, Members print_members) {
        name(key);
        object(print_members);
    }

    /// Each of `items` is an object.
    template <class Items, class Members>
    void array(std::string_view key, const Items& items, Members print_members) {
        name(key);
        enclose("[]", [&] {
            for (const auto& item : items) {
                new_line();
                object([&] { print_members(item); });
            }
        });
    }

    void members(const Json& object);

private:
    template <class Content>
    void enclose(std::string_view brackets, Content print_content) {
        open(brackets.front());
        print_content();
        close(brackets.back());
    }
    void open(char bracket);
    void close(char bracket);
    void name(std::string_view key);
    void new_line();

    std::string indent_;
    bool is_empty_ = true;
};

/// To standard output.
void print(const Json& object);

}  // namespace kineo::cli
