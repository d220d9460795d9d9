// What `trace`, `tween` and `check` print as JSON.
#include "check.hpp"
#include "commands.hpp"
#include "json.hpp"
#include "kineo/play/player.hpp"
#include "timeline.hpp"

namespace kineo::cli {
namespace {

Json describe(const Properties& properties) {
    Json json;
    for (std::size_t i = 0; i < property_count; ++i) {
        const std::string_view name = webgal_name(Property(i));
        const std::size_t dot = name.find('.');
        Json& field = json[std::string{name.substr(0, dot)}];
        (dot == std::string_view::npos ? field : field[std::string{name.substr(dot + 1)}]) =
            number(properties[Property(i)]);
    }
    return json;
}

Json describe(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    return {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
            {"file", place.file},
            {"line", place.line > 0 ? Json(place.line) : Json{}},
            {"path", place.path.empty() ? Json{} : Json(place.path)},
            {"message", diagnostic.message}};
}

}  // namespace

void trace(const Source& source, const TraceArguments& arguments) {
    Player player{source.load()};
    player.set_speed(arguments.speed);
    player.play(source.choose_clip(player.asset(), arguments.clip), {.loop = arguments.loop});

    Json steps = Json::array();
    Events events;
    for (const double dt : arguments.steps) {
        player.advance(dt, events);
        Json names = Json::array();
        for (const Event& event : events) {
            if (event.kind == EventKind::authored) names.push_back(event.name);
        }
        steps.push_back({{"clip", player.clip_name()},
                         {"frame", player.frame()},
                         {"time", to_seconds(player.time())},
                         {"finished", player.finished()},
                         {"cycles", player.cycles()},
                         {"events", std::move(names)}});
    }
    print({{"steps", std::move(steps)}});
}

void print_json(const Timeline& timeline, std::span<const double> times) {
    print({{"duration", to_seconds(timeline.duration)},
           {"states", list_of(times, [&](double time) { return describe(timeline.at(from_seconds(time))); })}});
}

void print_json(const CheckReport& report) {
    const auto describe_file = [](const CheckedFile& file) -> Json {
        return {{"file", file.path}, {"diagnostics", list_of(file.diagnostics, [](auto& d) { return describe(d); })}};
    };
    print({{"passed", report.passed},
           {"errors", report.errors},
           {"warnings", report.warnings},
           {"files", list_of(report.files, describe_file)}});
}

}  // namespace kineo::cli
