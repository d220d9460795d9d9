#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"
#include "parse/json.hpp"

namespace kineo::detail {

class XmlDocument;

/// A file or folder to load. Its XML and JSON are each parsed on first use, and then cached.
class Input {
public:
    /// Without `bytes` it is a folder. All three arguments must outlive it.
    Input(std::string_view path, std::optional<std::string_view> bytes, const Limits& limits);
    /// The same. A parser may use the string's spare capacity to read past the end.
    Input(std::string_view path, const std::string& bytes, const Limits& limits);
    ~Input();

    [[nodiscard]] std::string_view path() const { return path_; }
    [[nodiscard]] bool is_folder() const { return !bytes_; }
    [[nodiscard]] std::string_view bytes() const { return bytes_.value_or(std::string_view{}); }
    /// The bytes as UTF-8, with no byte-order mark: see `decode_text`.
    [[nodiscard]] std::string_view text();
    /// How many bytes after `text` may be read, whatever they hold.
    [[nodiscard]] std::size_t slack();
    /// In any letter case. `extension` has its dot.
    [[nodiscard]] bool has_extension(std::string_view extension) const;

    /// Whether the first character, after any byte-order mark and blanks, is this one. Parses nothing.
    [[nodiscard]] bool opens_with(char character) const;

    [[nodiscard]] XmlDocument& xml();
    [[nodiscard]] const JsonDocument& json();

    /// Whether it is meant to be JSON, by its name or its opening, and does not parse.
    [[nodiscard]] bool is_broken_json();
    /// Whether the bytes contain this text, ignoring whitespace, in UTF-8 or a wide encoding.
    [[nodiscard]] bool mentions(std::string_view text);
    /// The same for `"key":`, to detect the format of JSON that does not parse. In a .json or .achj file, the quotes
    /// may also be single or curly.
    [[nodiscard]] bool mentions_key(std::string_view key);
    [[nodiscard]] bool mentions_any(Keys keys);

private:
    std::string_view path_;
    std::optional<std::string_view> bytes_;
    const Limits& limits_;
    std::size_t slack_ = 0;
    std::optional<std::string_view> text_;
    std::string decoded_;
    std::unique_ptr<XmlDocument> xml_;
    std::optional<JsonDocument> json_;
    std::string without_filler_;
};

// These detect files damaged by version control or a failed save, whose format may no longer be detectable.

/// The error for a Git LFS pointer or a merge conflict.
[[nodiscard]] std::optional<Diagnostic> version_control_error(Input& input);

/// For a file of no detected format: the same, and also an error if it is empty or truncated. Nothing unless it has an
/// extension that kineo reads.
[[nodiscard]] std::optional<Diagnostic> diagnose_damage(Input& input);

}  // namespace kineo::detail
