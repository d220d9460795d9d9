#include <array>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "json.hpp"
#include "skeleton.hpp"

namespace samples::skeleton {
namespace {

struct ChannelInFile {
    const char* group;
    const char* timeline;  ///< Empty if the keys come straight after the target's name.
    const char* key;
    float factor;
};

/// In the order of `Channel`.
constexpr std::array<ChannelInFile, 7> channels{{{"bones", "rotate", "value", -1},
                                                 {"bones", "translatex", "value", smooth_scale},
                                                 {"bones", "translatey", "value", -smooth_scale},
                                                 {"bones", "scalex", "value", 1},
                                                 {"bones", "scaley", "value", 1},
                                                 {"slots", "alpha", "value", 1},
                                                 {"ik", "", "mix", 1}}};

std::string keys_of(const Curve& curve, const ChannelInFile& channel) {
    std::ostringstream out;
    const auto handle = [&](const Key& key, float seconds) {
        out << rounded(key.time + seconds, 1000) << ','
            << rounded((key.value + key.slope * seconds) * channel.factor, 100);
    };
    join(out, curve.keys, ",", [&](const Key& key) {
        out << R"({"time":)" << rounded(key.time, 1000) << ',' << std::quoted(channel.key) << ':'
            << rounded(key.value * channel.factor, 100);
        if (&key != &curve.keys.back()) {
            const Key& next = *std::next(&key);
            const float third = (next.time - key.time) / 3;
            out << R"(,"curve":[)";
            handle(key, third);
            out << ',';
            handle(next, -third);
            out << ']';
        }
        out << '}';
    });
    return out.str();
}

/// Each timeline's name, and its keys as JSON.
using Timelines = std::map<std::string, std::string>;

void write_timelines(std::ostream& out, const Timelines& timelines) {
    if (timelines.contains("")) {
        out << '[' << timelines.at("") << ']';
        return;
    }
    out << '{';
    join(out, timelines, ",\n    ",
         [&](const auto& timeline) { out << std::quoted(timeline.first) << ":[" << timeline.second << ']'; });
    out << '}';
}

void write_clip(std::ostream& out, const Clip& clip) {
    std::map<std::string, std::map<std::string, Timelines>> groups;
    for (const Curve& curve : clip.curves) {
        const ChannelInFile& channel = channels.at(static_cast<std::size_t>(curve.channel));
        groups[channel.group][curve.target][channel.timeline] = keys_of(curve, channel);
    }
    for (const Swap& swap : clip.swaps) {
        std::string& keys = groups["slots"][swap.slot]["attachment"];
        std::ostringstream key;
        key << (keys.empty() ? "" : ",") << R"({"time":)" << swap.time << R"(,"name":)" << std::quoted(swap.attachment);
        keys += key.str() + '}';
    }

    out << ' ' << std::quoted(clip.name) << ":{\n";
    join(out, groups, ",\n", [&](const auto& group) {
        out << "  " << std::quoted(group.first) << ":{\n";
        join(out, group.second, ",\n", [&](const auto& target) {
            out << "   " << std::quoted(target.first) << ':';
            write_timelines(out, target.second);
        });
        out << '}';
    });
    if (!clip.events.empty()) {
        out << ",\n  \"events\":[";
        join(out, clip.events, ",", [&](const Event& event) {
            out << R"({"time":)" << event.time << R"(,"name":)" << std::quoted(event.name);
            if (!event.text.empty()) out << R"(,"string":)" << std::quoted(event.text);
            out << '}';
        });
        out << ']';
    }
    out << '}';
}

}  // namespace

void write_clips(std::ostream& out, const std::vector<Clip>& clips) {
    std::set<std::string> events;
    for (const Clip& clip : clips) {
        for (const Event& event : clip.events) events.insert(event.name);
    }
    out << R"("events":{)";
    join(out, events, ",", [&](const std::string& name) { out << std::quoted(name) << ":{}"; });
    out << "},\n\"animations\":{\n";
    join(out, clips, ",\n", [&](const Clip& clip) { write_clip(out, clip); });
    out << '}';
}

}  // namespace samples::skeleton
