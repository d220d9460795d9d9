#include "skeleton_export.hpp"

#include <cstdio>
#include <random>

namespace kineo::bench {
namespace {

class SkeletonGenerator {
public:
    static constexpr int bones = 65;
    static constexpr int slots = 30;
    static constexpr int meshes = 10;
    static constexpr int mesh_vertices = 30;

    std::string json() {
        return R"({"skeleton":{"hash":"madeup","spine":"4.2.40","x":-100,"y":0,"width":200,"height":400},"bones":[)" +
               joined(bones, [&](int i) { return bone(i); }) + R"(],"slots":[)" + joined(slots, slot) +
               R"(],"skins":[{"name":"default","attachments":{)" + joined(slots, [&](int i) { return attachment(i); }) +
               R"(}}],"events":{"step":{}},"animations":{)" + joined(30, [&](int i) { return clip(i); }) + "}}";
    }

    static std::string atlas() {
        std::string text = "knight.png\nsize:512,512\nfilter:Linear,Linear\n";
        for (int i = 0; i < slots; ++i) {
            text += "part" + std::to_string(i) + "\nbounds:" + std::to_string(i % 8 * 64) + "," +
                    std::to_string(i / 8 * 64) + ",60,56\noffsets:1,2,62,60\n";
        }
        return text;
    }

private:
    template <class Item>
    static std::string joined(int count, const Item& item) {
        std::string text;
        for (int i = 0; i < count; ++i) text.append(i > 0 ? "," : "").append(item(i));
        return text;
    }

    static std::string name(const char* noun, int i) { return std::string{"\""} + noun + std::to_string(i) + "\""; }
    static std::string rounded(double value, int digits) {
        std::string text(32, '\0');
        text.resize(static_cast<std::size_t>(std::snprintf(text.data(), text.size(), "%.*g", digits, value)));
        return text;
    }
    static std::string time(double frame) { return rounded(frame / 30, 4); }
    std::string number() { return rounded(static_cast<double>(random_() % 18'000) / 100 - 90, 4); }
    std::string numbers(int count) {
        return joined(count, [&](int) { return number(); });
    }
    /// Members that are each given a number, in order.
    std::string members(std::initializer_list<const char*> keys) {
        return joined(static_cast<int>(keys.size()),
                      [&](int i) { return std::string{"\""} + keys.begin()[i] + "\":" + number(); });
    }

    std::string bone(int i) {
        const std::string parent = i > 0 ? R"(,"parent":)" + name("bone", (i - 1) / 2) : "";
        return R"({"name":)" + name("bone", i) + parent + "," + members({"length", "rotation", "x", "y"}) + "}";
    }

    static std::string slot(int i) {
        return R"({"name":)" + name("slot", i) + R"(,"bone":)" + name("bone", 2 * i) + R"(,"attachment":)" +
               name("part", i) + "}";
    }

    std::string attachment(int i) {
        const std::string start = name("slot", i) + ":{" + name("part", i) + ":{";
        if (i >= meshes) return start + members({"x", "y", "rotation"}) + R"(,"width":62,"height":60}})";
        const auto uv = [&](int) { return rounded(static_cast<double>(random_() % 100'000) / 100'000, 5); };
        const auto corner = [](int at) { return std::to_string(at / 3 + at % 3); };
        const auto influence = [&](int which) { return std::to_string(2 * i + which) + "," + numbers(2) + ",0.5"; };
        std::string text = start + R"("type":"mesh","uvs":[)" + joined(2 * mesh_vertices, uv);
        text += R"(],"triangles":[)" + joined(3 * (mesh_vertices - 2), corner);
        return text + R"(],"vertices":[)" + joined(mesh_vertices, [&](int) { return "2," + joined(2, influence); }) +
               R"(],"hull":30}})";
    }

    /// Two in three keys have a curve.
    std::string keys(int count, std::initializer_list<const char*> fields) {
        const auto key = [&](int i) {
            std::string text = "{" + (i > 0 ? R"("time":)" + time(4 * i) + "," : "") + members(fields);
            if (i + 1 == count || random_() % 3 == 0) return text + "}";
            const auto handle = [&](int at) { return time(4 * i + 1 + at % 2 * 2) + "," + number(); };
            return text + R"(,"curve":[)" + joined(2 * static_cast<int>(fields.size()), handle) + "]}";
        };
        return "[" + joined(count, key) + "]";
    }

    std::string clip(int index) {
        const auto bone_keys = [&](int i) {
            std::string text = name("bone", i) + R"(:{"rotate":)" + keys(3 + i % 6, {"value"});
            if (i % 3 == 0) text += R"(,"translate":)" + keys(5, {"x", "y"});
            if (i % 8 == 0) text += R"(,"scale":)" + keys(3, {"x", "y"});
            return text + "}";
        };
        const auto deform = [&](int i) {
            return R"({"time":)" + time(6 * i) + R"(,"offset":20,"vertices":[)" + numbers(60) + "]}";
        };
        const int mesh = index % meshes;
        std::string text = name("clip", index) + R"(:{"slots":{"slot12":{"attachment":[{"time":0.2},)" +
                           R"({"time":0.4,"name":"part12"}]}},"bones":{)" + joined(bones, bone_keys);
        return text + R"(},"attachments":{"default":{)" + name("slot", mesh) + ":{" + name("part", mesh) +
               R"(:{"deform":[)" + joined(4, deform) + R"(]}}}},"events":[{"time":0.5,"name":"step"}]})";
    }

    std::minstd_rand random_{1};
};

}  // namespace

SkeletonExport generate_skeleton_export() { return {SkeletonGenerator{}.json(), SkeletonGenerator::atlas(), 512}; }

}  // namespace kineo::bench
