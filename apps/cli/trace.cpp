#include "commands.hpp"
#include "json.hpp"
#include "kineo/play/player.hpp"

namespace kineo::cli {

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

}  // namespace kineo::cli
