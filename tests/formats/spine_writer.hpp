#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

// One skeleton with some of everything, as JSON and as the bytes of each version. A version is 38, 40, 41, 42 or 43.
namespace kineo::test::spine {

inline std::string version_text(int version) {
    return std::to_string(version / 10) + "." + std::to_string(version % 10) + ".7";
}

inline std::string twin_json(int version) {
    const auto from = [&](int first, const std::string& text, const std::string& before = "") {
        return version >= first ? text : before;
    };
    const std::string ik =
        R"({"type":"ik","name":"aim","order":1,"bones":["arm"],"target":"goal","mix":0.5,"stretch":true})";
    const std::string transform =
        R"({"type":"transform","name":"copy","order":2,"skin":true,"bones":["tail"],"target":"arm",
        "rotation":5,"y":2,"mixRotate":0.5,"mixX":0.25,"mixScaleX":0,"mixShearY":0,
        "properties":{"x":{"offset":1,"to":{"x":{"offset":2,"max":9,"scale":3}}}}})";
    const std::string path =
        R"({"type":"path","name":"ride","order":3,"bones":["goal"],"target":"rail","rotateMode":"chain",
        "rotation":4,"position":0.5,"spacing":1,"mixRotate":0.75,"mixX":0.5})";
    const std::string physics = R"({"type":"physics","name":"sway","order":4,"bone":"tail","rotate":1,"inertia":0.25,
        "damping":0.5,"mass":2,"gravity":3,"windGlobal":true})";
    const std::string slider = R"({"type":"slider","name":"dial","animation":"wave","bone":"goal","property":"y",
        "from":1,"to":0.5,"scale":0.01,"mix":0.5})";
    const std::string deform = R"([{"offset":1,"vertices":[2,3],"curve":[0.25,0,0.5,1]},{"time":1}])";
    return R"({"skeleton":{"spine":")" + version_text(version) + R"(","x":-1,"y":-2,"width":30,"height":40},
    "bones":[{"name":"root"},{"name":"arm","parent":"root","rotation":20,"x":1,"y":2,"scaleX":1.5,"shearY":6,"length":9},
        {"name":"goal","parent":"root","x":14,"y":8,"inherit":"noScale"},{"name":"tail","parent":"root","skin":true}],
    "slots":[{"name":"hand","bone":"arm","color":"ff8040c0","dark":"102030","attachment":"glove","blend":"screen"},
        {"name":"cape","bone":"arm","attachment":"cloth"},{"name":"rail","bone":"root","attachment":"line"}],)" +
           from(43, R"("constraints":[)" + ik + "," + transform + "," + path + "," + physics + "," + slider + "]",
                R"("ik":[)" + ik + R"(],"transform":[)" + transform + R"(],"path":[)" + path + "]" +
                    from(42, R"(,"physics":[)" + physics + "]")) +
           R"(,"skins":[{"name":"default","attachments":{
        "hand":{"glove":{"rotation":10,"x":1,"y":2,"scaleY":2,"width":20,"height":10,"color":"ffffff80")" +
           from(41, R"(,"path":"flame","sequence":{"count":2})") + R"(},
            "tip":{"type":"point","rotation":30,"x":3,"y":4},
            "hit":{"type":"boundingbox","vertexCount":3,"vertices":[0,0,4,0,0,4]},
            "window":{"type":"clipping","end":"cape","vertexCount":3,"vertices":[0,0,4,0,0,4]}},
        "cape":{"cloth":{"type":"mesh","path":"glove","uvs":[0,0,1,0,0,1],"triangles":[0,1,2],
            "vertices":[1,1,1,2,1, 2,0,3,4,0.5,1,5,6,0.5, 1,2,7,8,1]}},
        "rail":{"line":{"type":"path","vertexCount":6,"vertices":[0,0,1,1,4,6,8,9,12,4,13,3],"lengths":[14,28]}}}},
      {"name":"red","bones":["tail"],"transform":["copy"],"attachments":{
        "cape":{"cloth":{"type":"linkedmesh","name":"glove","parent":"cloth"}}}}],
    "events":{"ring":{"int":-3,"float":1.5,"string":"loud","audio":"a.ogg","volume":0.5,"balance":-1}},
    "animations":{"wave":{
        "slots":{"hand":{"attachment":[{"time":1,"name":"tip"},{"time":2,"name":"hit"},{"time":3,"name":"window"}],
            "rgba2":[{"light":"01020304","dark":"050607"},{"time":1,"light":"f0e0d0c0","dark":"b0a090"}]}},
        "bones":{"arm":{"rotate":[{"value":10,"curve":[0.25,0,0.5,1]},{"time":1,"value":50}],
            "shear":[{"x":1,"y":2,"curve":"stepped"},{"time":1,"x":3,"y":4}])" +
           from(42, R"(,"inherit":[{"time":2,"inherit":"onlyTranslation"}])") + R"(}},
        "ik":{"aim":[{"mix":0.25,"softness":2,"bendPositive":false,"curve":"stepped"},{"time":1,"compress":true}]},
        "transform":{"copy":[{"time":1,"mixRotate":0.25,"mixX":0.5,"mixScaleX":0.75,"mixScaleY":0.75,"mixShearY":0}]},
        "path":{"ride":{"position":[{"value":0.25},{"time":1,"value":0.75}]}},)" +
           from(42, R"("physics":{"":{"wind":[{"value":6}]},"sway":{"reset":[{"time":1}]}},)") +
           from(43, R"("slider":{"dial":{"mix":[{"time":1,"value":0}]}},
        "drawOrderFolder":[{"slots":["hand","rail"],"keys":[{"time":2,"offsets":[{"slot":"hand","offset":1}]}]}],)") +
           from(41,
                R"("attachments":{"default":{"cape":{"cloth":{"deform":)" + deform +
                    R"(}},"hand":{"glove":{"sequence":[{"mode":"loop","index":1,"delay":0.25}]}}}})",
                R"("deform":{"default":{"cape":{"cloth":)" + deform + "}}}") +
           R"(,"drawOrder":[{"time":1,"offsets":[{"slot":"rail","offset":-2}]}],
        "events":[{"time":0.5,"name":"ring","int":300,"volume":0.25}]}}})";
}

/// Writes the skeleton of `twin_json`.
class TwinWriter {
public:
    TwinWriter(int version, bool for_editor) : version_{version}, for_editor_{for_editor} {
        header(), bones(), slots(), constraints(), default_skin(), red_skin();
        v({1}), name("ring"), v({5}), f({1.5F}), str("loud"), str("a.ogg"), f({0.5F, -1});
        v({1}), str("wave");
        if (version_ >= 40) v({12});
        slot_keys(), bone_keys(), constraint_keys(), attachment_keys(), order_and_event_keys();
        if (version_ >= 43) editor(4), v({0});
    }

    std::string bytes;

private:
    static constexpr std::array<std::string_view, 9> strings{"glove",  "cloth", "line", "tip", "hit",
                                                             "window", "flame", "red",  "ring"};

    void u8(std::initializer_list<int> values) {
        for (const int value : values) bytes += static_cast<char>(value);
    }
    void v(std::initializer_list<int> values) {
        for (const int value : values) {
            auto rest = static_cast<std::uint32_t>(value);
            for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
            bytes += static_cast<char>(rest);
        }
    }
    void f(std::initializer_list<float> values) {
        for (const float value : values) {
            for (const int shift : {24, 16, 8, 0})
                bytes += static_cast<char>(std::bit_cast<std::uint32_t>(value) >> shift);
        }
    }
    void str(std::string_view text) { v({static_cast<int>(text.size()) + 1}), bytes += text; }
    void ref(std::string_view text) { v({static_cast<int>(std::ranges::find(strings, text) - strings.begin()) + 1}); }
    void name(std::string_view text) { version_ >= 42 ? str(text) : ref(text); }
    /// Bytes of 1 are also empty strings.
    void editor(std::size_t count) { bytes.append(for_editor_ ? count : 0, '\1'); }
    void no_sequence() { bytes.append(version_ == 41 ? 1 : 0, '\0'); }

    void header() {
        version_ >= 40 ? u8({1, 2, 3, 4, 5, 6, 7, 8}) : str("a made-up hash");
        str(version_text(version_)), f({-1, -2, 30, 40});
        if (version_ >= 42) f({100});
        u8({for_editor_ ? 1 : 0}), editor(6), v({static_cast<int>(strings.size())});
        for (const std::string_view text : strings) str(text);
    }

    void bone(std::string_view bone_name, std::initializer_list<float> transform, float length, int inherit, int skin) {
        str(bone_name);
        if (bone_name != "root") v({0});
        f(transform);
        version_ >= 43 ? (u8({inherit}), f({length})) : (f({length}), u8({inherit}));
        u8({skin}), editor(4), editor(version_ >= 42 ? 2 : 0), editor(version_ >= 43 ? 8 : 0);
    }
    void bones() {
        v({4}), bone("root", {0, 0, 0, 1, 1, 0, 0}, 0, 0, 0), bone("arm", {20, 1, 2, 1.5F, 1, 0, 6}, 9, 0, 0);
        bone("goal", {0, 14, 8, 1, 1, 0, 0}, 0, 3, 0), bone("tail", {0, 0, 0, 1, 1, 0, 0}, 0, 0, 1);
    }

    void slots() {
        const std::size_t visible = version_ >= 42 ? 1 : 0;
        v({3}), str("hand"), v({1}), u8({255, 128, 64, 192, 0, 16, 32, 48}), ref("glove"), v({3}), editor(visible);
        str("cape"), v({1}), bytes.append(8, '\xFF'), ref("cloth"), v({0}), editor(visible);
        str("rail"), v({0}), bytes.append(8, '\xFF'), ref("line"), v({0}), editor(visible);
    }

    void mixes(float rotation, float move, float scale) {
        version_ >= 40 ? f({rotation, move, move, scale, scale, 0}) : f({rotation, move, scale, 0});
    }
    void physics() { v({3}), u8({0x88}), f({1}), u8({60}), f({0.25F, 100, 0.5F, 0.5F, 0, 3}), u8({0x10}); }
    void constraints() {
        if (version_ <= 41) {
            v({1}), str("aim"), v({1, 0, 1, 1, 2}), f({0.5F, 0}), u8({1, 0, 1, 0});
            v({1}), str("copy"), v({2, 1, 1, 3, 1, 0, 0}), f({5, 0, 2, 0, 0, 0}), mixes(0.5F, 0.25F, 0);
            v({1}), str("ride"), v({3, 0, 1, 2, 2, 1, 0, 1}), f({4, 0.5F, 1, 0.75F, 0.5F});
            if (version_ >= 40) f({0.5F});
        } else if (version_ == 42) {
            v({1}), str("aim"), v({1, 1, 1, 2}), u8({0x6A}), f({0.5F});
            v({1}), str("copy"), v({2, 1, 3, 1}), u8({0x29}), f({5, 2}), u8({0x0E}), f({0.5F, 0.25F, 0.25F});
            v({1}), str("ride"), v({3, 0, 1, 2, 2}), u8({0x89}), f({4, 0.5F, 1, 0.75F, 0.5F, 0.5F});
            v({1}), str("sway"), v({4}), physics();
        } else {
            v({5}), str("aim"), v({0, 1, 1, 2}), u8({0x70}), f({0.5F});
            str("copy"), v({2, 1, 3, 1}), u8({0x21, 1}), f({1}), u8({1, 1}), f({2, 9, 3});
            u8({0x05}), f({5, 2}), u8({0x07}), f({0.5F, 0.25F, 0.25F});
            str("ride"), v({1, 1, 2, 2}), u8({0x92}), f({4, 0.5F, 1, 0.75F, 0.5F, 0.5F});
            str("sway"), u8({3}), physics();
            str("dial"), u8({4, 0x70}), f({0.5F}), v({2}), f({1}), u8({2}), f({0.5F, 0.01F});
        }
    }

    void attachment(std::string_view key, int type, int flags = 0) {
        ref(key);
        version_ >= 42 ? u8({type | flags}) : u8({0, type});
    }
    void plain_vertices(std::initializer_list<float> numbers) {
        v({static_cast<int>(numbers.size() / 2)});
        if (version_ < 42) u8({0});
        f(numbers);
    }
    void region() {
        attachment("glove", 0, 0xF0), version_ >= 41 ? ref("flame") : v({0});
        if (version_ >= 42) u8({255, 255, 255, 128}), v({2, 1, 0, 0});
        f({10, 1, 2, 1, 2, 20, 10});
        if (version_ < 42) u8({255, 255, 255, 128});
        if (version_ == 41) v({1, 2, 1, 0, 0});
    }
    void mesh() {
        attachment("cloth", 2, 0x90), ref("glove");
        if (version_ < 42) {
            u8({255, 255, 255, 255}), v({3}), f({0, 0, 1, 0, 0, 1}), u8({3, 0, 0, 0, 1, 0, 2, 1});
        } else {
            version_ >= 43 ? v({3, 3, 7}) : v({3, 3});
        }
        v({1, 1}), f({1, 2, 1}), v({2, 0}), f({3, 4, 0.5F}), v({1}), f({5, 6, 0.5F}), v({1, 2}), f({7, 8, 1});
        version_ < 42 ? (v({3}), no_sequence()) : (f({0, 0, 1, 0, 0, 1}), v({0, 1, 2}));
        if (version_ >= 43) v({0});
        editor(version_ < 42 ? 11 : 10);
    }
    void default_skin() {
        v({3, 0, 4}), region();
        attachment("tip", 5), f({30, 3, 4}), editor(4);
        attachment("hit", 1), plain_vertices({0, 0, 4, 0, 0, 4}), editor(4);
        attachment("window", 6), v({1}), plain_vertices({0, 0, 4, 0, 0, 4}), editor(4);
        v({1, 1}), mesh();
        v({2, 1}), attachment("line", 4, 0x20);
        if (version_ < 42) u8({0, 1});
        plain_vertices({0, 0, 1, 1, 4, 6, 8, 9, 12, 4, 13, 3}), f({14, 28}), editor(4);
    }
    void red_skin() {
        v({1}), name("red"), editor(version_ >= 42 ? 4 : 0), v({1, 3});
        version_ >= 43 ? v({1, 1}) : v({0, 1, 0, 0});
        if (version_ == 42) v({0});
        v({1, 1, 1}), ref("cloth");
        if (version_ < 42) {
            ref("glove"), u8({3, 0, 255, 255, 255, 255, 0}), ref("cloth"), u8({1}), no_sequence();
        } else {
            u8({0x8B}), ref("glove"), version_ >= 43 ? v({1, 0}) : v({0}), ref("cloth");
        }
        editor(8);
    }

    void key_count(int count) { version_ >= 40 ? v({count, 0}) : v({count}); }
    void curve(int type) {
        u8({type});
        if (type == 2) f({0.25F, 0, 0.5F, 1});
    }
    /// Two keys, and the curve between them.
    void two_keys(const auto& write_first, int curve_type, const auto& write_second) {
        key_count(2), f({0}), write_first();
        if (version_ < 40) curve(curve_type);
        f({1}), write_second();
        if (version_ >= 40) curve(curve_type);
    }
    void dark(int r, int g, int b) { version_ >= 40 ? u8({r, g, b}) : u8({0, r, g, b}); }

    void slot_keys() {
        v({1, 0, 2, 0, 3}), f({1}), ref("tip"), f({2}), ref("hit"), f({3}), ref("window");
        u8({version_ >= 40 ? 3 : 2});
        two_keys([&] { u8({1, 2, 3, 4}), dark(5, 6, 7); }, 0, [&] { u8({240, 224, 208, 192}), dark(176, 160, 144); });
    }
    void bone_keys() {
        v({1, 1, version_ >= 42 ? 3 : 2, 0}), two_keys([&] { f({10}); }, 2, [&] { f({50}); });
        u8({version_ >= 40 ? 7 : 3}), two_keys([&] { f({1, 2}); }, 1, [&] { f({3, 4}); });
        if (version_ >= 42) v({10, 1}), f({2}), u8({1});
    }
    void constraint_keys() {
        v({1, 0}), key_count(2);
        if (version_ >= 42) {
            u8({0x07}), f({0, 0.25F, 2}), u8({0x59}), f({1});
        } else if (version_ >= 40) {
            f({0, 0.25F, 2}), u8({-1, 0, 0}), f({1, 1, 0}), curve(1), u8({1, 1, 0});
        } else {
            f({0, 0.25F, 2}), u8({-1, 0, 0}), curve(1), f({1, 1, 0}), u8({1, 1, 0});
        }
        const int in_one_list = version_ >= 43 ? 1 : 0;
        v({1, in_one_list}), key_count(1), f({1}), mixes(0.25F, 0.5F, 0.75F);
        v({1, 2 * in_one_list, 1, 0}), two_keys([&] { f({0.25F}); }, 0, [&] { f({0.75F}); });
        if (version_ >= 42) v({2, 0, 1, 5}), key_count(1), f({0, 6}), v({1 + 3 * in_one_list, 1, 8, 1}), f({1});
        if (version_ >= 43) v({1, 4, 1, 1}), key_count(1), f({1, 0});
    }
    void attachment_keys() {
        v({1, 0, version_ >= 41 ? 2 : 1, 1, 1}), ref("cloth");
        if (version_ >= 41) u8({0});
        two_keys([&] { v({2, 1}), f({2, 3}); }, 2, [&] { bytes.append(version_ < 40 ? 1 : 0, '\0'); });
        if (version_ >= 40) v({0});
        if (version_ >= 41) v({0, 1}), ref("glove"), v({1, 1}), f({0}), u8({0, 0, 0, 0x12}), f({0.25F});
    }
    void order_and_event_keys() {
        v({1}), f({1}), v({1, 2, -2});
        if (version_ >= 43) v({1, 2, 0, 2, 1}), f({2}), v({1, 0, 1});
        v({1}), f({0.5F}), v({0, 600}), f({1.5F}), u8({0}), f({0.25F, -1});
    }

    int version_;
    bool for_editor_;
};

}  // namespace kineo::test::spine
