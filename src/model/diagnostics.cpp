#include "kineo/model/diagnostics.hpp"

#include "model/text.hpp"

namespace kineo {

void Diagnostics::error(Place place, std::string message, Cause cause) {
    add({Severity::error, std::move(place), std::move(message), cause});
}

void Diagnostics::warning(Place place, std::string message, Cause cause) {
    add({Severity::warning, std::move(place), std::move(message), cause});
}

void Diagnostics::add(Diagnostic diagnostic) {
    constexpr std::size_t most = 200;
    const bool is_error = diagnostic.severity == Severity::error;
    std::size_t& seen = is_error ? errors_ : warnings_;
    if (seen > most) return;
    if (seen++ == most) diagnostic.message = is_error ? "more errors follow" : "more warnings follow";
    entries_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others) add(diagnostic);
}

std::string to_string(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    std::string text = place.file;
    if (place.line > 0) text += detail::concat(":", place.line);
    if (!text.empty()) text += ": ";
    text += diagnostic.severity == Severity::error ? "error: " : "warning: ";
    if (!place.path.empty()) text += place.path + ": ";
    return printable(text + diagnostic.message);
}

std::string to_string(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic) + '\n';
    return text;
}

}  // namespace kineo
