#include "skeleton_export.hpp"

#include <cstdio>
#include <initializer_list>
#include <random>
#include <string_view>

namespace kineo::bench {
namespace {

class SkeletonGenerator {
public:
    static constexpr int bones = 65;
    static constexpr int slots = 30;
    static constexpr int meshes = 10;
    static constexpr int mesh_vertices = 30;

    std::string json() {
        return text({R"({"skeleton":{"hash":"madeup","spine":"4.2.40","x":-100,"y":0,"width":200,"height":400})",
                     R"(,"bones":[)", joined(bones, [&](int i) { return bone(i); }), R"(],"slots":[)",
                     joined(slots, slot), R"(],"skins":[{"name":"default","attachments":{)",
                     joined(slots, [&](int i) { return attachment(i); }), R"(}}],"events":{"step":{}},"animations":{)",
                     joined(30, [&](int i) { return clip(i); }), "}}"});
    }

    static std::string atlas() {
        std::string all = "knight.png\nsize:512,512\nfilter:Linear,Linear\n";
        for (int i = 0; i < slots; ++i) {
            all += text({"part", std::to_string(i), "\nbounds:", std::to_string(i % 8 * 64), ",",
                         std::to_string(i / 8 * 64), ",60,56\noffsets:1,2,62,60\n"});
        }
        return all;
    }

private:
    /// Unlike the operands of +, the items are made in order, so every compiler draws the same random numbers.
    static std::string text(std::initializer_list<std::string_view> items) {
        std::string all;
        for (const std::string_view item : items) all += item;
        return all;
    }

    template <class Item>
    static std::string joined(int count, const Item& item) {
        std::string all;
        for (int i = 0; i < count; ++i) all.append(i > 0 ? "," : "").append(item(i));
        return all;
    }

    static std::string name(const char* noun, int i) { return text({"\"", noun, std::to_string(i), "\""}); }
    static std::string rounded(double value, int digits) {
        std::string all(32, '\0');
        all.resize(static_cast<std::size_t>(std::snprintf(all.data(), all.size(), "%.*g", digits, value)));
        return all;
    }
    static std::string time(double frame) { return rounded(frame / 30, 4); }
    std::string number() { return rounded(static_cast<double>(random_() % 18'000) / 100 - 90, 4); }
    std::string numbers(int count) {
        return joined(count, [&](int) { return number(); });
    }
    /// Members that each have a number.
    std::string members(std::initializer_list<const char*> names) {
        return joined(static_cast<int>(names.size()),
                      [&](int i) { return text({"\"", names.begin()[i], "\":", number()}); });
    }

    std::string bone(int i) {
        const std::string parent = i > 0 ? text({R"(,"parent":)", name("bone", (i - 1) / 2)}) : "";
        return text({R"({"name":)", name("bone", i), parent, ",", members({"length", "rotation", "x", "y"}), "}"});
    }

    static std::string slot(int i) {
        return text({R"({"name":)", name("slot", i), R"(,"bone":)", name("bone", 2 * i), R"(,"attachment":)",
                     name("part", i), "}"});
    }

    std::string attachment(int i) {
        const std::string start = text({name("slot", i), ":{", name("part", i), ":{"});
        if (i >= meshes) return text({start, members({"x", "y", "rotation"}), R"(,"width":62,"height":60}})"});
        const auto uv = [&](int) { return rounded(static_cast<double>(random_() % 100'000) / 100'000, 5); };
        const auto corner = [](int at) { return std::to_string(at / 3 + at % 3); };
        const auto influence = [&](int which) {
            return text({std::to_string(2 * i + which), ",", numbers(2), ",0.5"});
        };
        const auto vertex = [&](int) { return text({"2,", joined(2, influence)}); };
        return text({start, R"("type":"mesh","uvs":[)", joined(2 * mesh_vertices, uv), R"(],"triangles":[)",
                     joined(3 * (mesh_vertices - 2), corner), R"(],"vertices":[)", joined(mesh_vertices, vertex),
                     R"(],"hull":30}})"});
    }

    /// Two in three keys have a curve.
    std::string keys(int count, std::initializer_list<const char*> fields) {
        const auto key = [&](int i) {
            const std::string start = text({"{", i > 0 ? text({R"("time":)", time(4 * i), ","}) : "", members(fields)});
            if (i + 1 == count || random_() % 3 == 0) return text({start, "}"});
            const auto handle = [&](int at) { return text({time(4 * i + 1 + at % 2 * 2), ",", number()}); };
            return text({start, R"(,"curve":[)", joined(2 * static_cast<int>(fields.size()), handle), "]}"});
        };
        return text({"[", joined(count, key), "]"});
    }

    std::string clip(int index) {
        const auto bone_keys = [&](int i) {
            std::string all = text({name("bone", i), R"(:{"rotate":)", keys(3 + i % 6, {"value"})});
            if (i % 3 == 0) all += text({R"(,"translate":)", keys(5, {"x", "y"})});
            if (i % 8 == 0) all += text({R"(,"scale":)", keys(3, {"x", "y"})});
            return text({all, "}"});
        };
        const auto deform = [&](int i) {
            return text({R"({"time":)", time(6 * i), R"(,"offset":20,"vertices":[)", numbers(60), "]}"});
        };
        const int mesh = index % meshes;
        return text({name("clip", index),
                     R"(:{"slots":{"slot12":{"attachment":[{"time":0.2},{"time":0.4,"name":"part12"}]}})",
                     R"(,"bones":{)", joined(bones, bone_keys), R"(},"attachments":{"default":{)", name("slot", mesh),
                     ":{", name("part", mesh), R"(:{"deform":[)", joined(4, deform),
                     R"(]}}}},"events":[{"time":0.5,"name":"step"}]})"});
    }

    std::minstd_rand random_{1};
};

}  // namespace

SkeletonExport generate_skeleton_export() { return {SkeletonGenerator{}.json(), SkeletonGenerator::atlas(), 512}; }

}  // namespace kineo::bench
