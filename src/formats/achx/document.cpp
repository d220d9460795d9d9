#include <cmath>
#include <functional>

#include "formats/achx/achx.hpp"
#include "formats/achx/text_writers.hpp"
#include "io/file_errors.hpp"
#include "io/marks.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::achx {
namespace {

std::optional<Dialect> dialect_named_by(std::string_view path) {
    if (detail::equals_ignore_case(detail::extension_of(path), ".achx")) return Dialect::xml;
    if (detail::equals_ignore_case(detail::extension_of(path), ".achj")) return Dialect::json;
    return std::nullopt;
}

std::optional<Dialect> dialect_of(detail::Input& input) {
    if (detect_xml(input)) return Dialect::xml;
    if (detect_json(input)) return Dialect::json;
    return dialect_named_by(input.path());
}

/// Finds every value that cannot be written.
class WriteValidator {
public:
    WriteValidator(Dialect dialect, std::string_view path) : dialect_{dialect}, path_{path} {}

    Diagnostics run(const Document& document) && {
        check({}, document);
        return std::move(diagnostics_);
    }

private:
    template <Record T>
    void check(std::string_view /*name*/, const T& record) {
        for_each_field<T>([&](const auto& field) { this->check(field.xml, record.*field.member); });
    }

    template <Record T>
    void check(std::string_view name, const std::vector<T>& items) {
        const std::string outer = subject_;
        for (std::size_t i = 0; i < items.size(); ++i) {
            if constexpr (std::same_as<T, Chain>) {
                subject_ = detail::clip_label(detail::repair_utf8(items[i].name));
            } else {
                subject_ = concat(outer, ", ", std::same_as<T, Frame> ? "frame" : Schema<T>::element, " ", i);
            }
            check(name, items[i]);
        }
        subject_ = outer;
    }

    template <class Value>
    void check(std::string_view name, const std::optional<Value>& value) {
        if (value) check(name, *value);
    }

    template <NamedEnum T>
    void check(std::string_view name, T word) {
        if (static_cast<std::size_t>(word) >= enum_names(word).size())
            add_error(concat(name, " is not ", enum_choices<T>()));
    }

    static void check(std::string_view /*name*/, std::integral auto /*any*/) {}

    void check(std::string_view name, float number) {
        if (!std::isfinite(number)) add_error(concat(name, " is not a finite number"));
    }

    void check(std::string_view name, const std::string& text) {
        if (!detail::is_utf8(text)) {
            add_error(concat(name, " ", quote(detail::repair_utf8(text)), " is not valid UTF-8"));
        } else if (dialect_ == Dialect::xml && !detail::fits_in_xml(text)) {
            add_error(concat(name, " ", quote(text), " has a character that XML cannot hold"));
        }
    }

    void add_error(std::string_view why) {
        diagnostics_.error({std::string{path_}}, concat(subject_, subject_.empty() ? "" : ": ", why));
    }

    Dialect dialect_;
    std::string_view path_;
    std::string subject_;
    Diagnostics diagnostics_;
};

bool has_comments(const Source::File& source) {
    if (source.dialect == Dialect::json) return detail::has_json_comments(source.bytes);
    std::string narrow = source.bytes;
    std::erase(narrow, '\0');  // Leaves the ASCII of a wide encoding.
    const std::size_t first = narrow.find("<!--");
    const bool is_mark = first != std::string::npos && narrow.find(detail::xml_mark()) == first;
    return (is_mark ? narrow.find("<!--", first + 1) : first) != std::string::npos;
}

void warn_of_losses(const Source::File& source, std::string_view path, Diagnostics& diagnostics) {
    std::string names;
    for (const std::string& name : source.skipped) names += concat(names.empty() ? "" : ", ", quote(name));
    if (!names.empty()) {
        const std::string_view kind = source.dialect == Dialect::xml ? "elements" : "keys";
        diagnostics.warning({std::string{path}}, concat("legacy or unknown ", kind, " are not kept: ", names));
    }
    if (has_comments(source)) diagnostics.warning({std::string{path}}, "comments are not kept");
}

Result<Document> read_document(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    detail::Input input{path, bytes, options.limits};
    const std::optional<Dialect> dialect = dialect_of(input);
    if (!dialect) {
        return detail::file_error(path, "this is not a file of FlatRedBall chains", Cause::unknown_format);
    }

    const auto file = std::make_shared<Source::File>(
        Source::File{*dialect, std::string{bytes}, std::hash<std::string_view>{}(bytes)});
    detail::ReadContext context{.input = input, .options = options};
    (*dialect == Dialect::xml ? parse_xml_for_editing : parse_json_for_editing)(context, *file);
    Document document = file->document;
    document.source = {file};
    return {std::move(document), std::move(context.diagnostics)};
}

}  // namespace

Dialect dialect_for(const Document& document, std::string_view path) {
    return dialect_named_by(path).value_or(document.source.dialect().value_or(Dialect::xml));
}

std::optional<Dialect> Source::dialect() const { return file ? std::optional{file->dialect} : std::nullopt; }

Result<Document> load(std::string_view path, const LoadOptions& options) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    if (!bytes) return bytes.diagnostics();
    return achx::load_bytes(*bytes, path, options);
}

Result<Document> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    if (bytes.size() > options.limits.file_bytes) return detail::file_too_long(path, options.limits);
    return detail::catch_out_of_memory(path, [&] { return read_document(bytes, path, options); });
}

Result<std::string> to_text(const Document& document, Dialect dialect, std::string_view path) {
    const Source::File* source = document.source.file.get();
    const Source::File* model = document.source.dialect() == dialect ? source : nullptr;
    const bool is_unchanged = model != nullptr && document == model->document;
    // Unchanged XML is still patched: records with equal values but different text may have been reordered.
    if (is_unchanged) return dialect == Dialect::xml ? write_xml(document, model) : model->bytes;

    Diagnostics diagnostics = WriteValidator{dialect, path}.run(document);
    if (diagnostics.has_errors()) return diagnostics;
    if (source != nullptr && (model == nullptr || dialect == Dialect::json)) warn_of_losses(*source, path, diagnostics);
    return {(dialect == Dialect::xml ? write_xml : write_json)(document, model), std::move(diagnostics)};
}

Result<void> save(const Document& document, std::string_view path) {
    const Result<std::string> text = to_text(document, dialect_for(document, path), path);
    Diagnostics diagnostics = text.diagnostics();
    if (text) diagnostics.add(write_file(path, *text).diagnostics());
    return diagnostics;
}

}  // namespace kineo::achx
