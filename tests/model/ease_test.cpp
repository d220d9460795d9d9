#include "kineo/model/ease.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

namespace kineo {
namespace {

double at(std::string_view name, double progress) {
    const std::optional<Ease> ease = parse_ease(name);
    return ease ? (*ease)(progress) : NAN;
}

struct Value {
    const char* name;
    double progress;
    double expected;
};

void expect_values(std::initializer_list<Value> values) {
    for (const auto& [name, progress, expected] : values) {
        EXPECT_NEAR(at(name, progress), expected, 1e-7) << name << " at " << progress;
    }
}

TEST(Ease, WebgalCurves) {
    expect_values({{"linear", 0.3, 0.3},
                   {"easeIn", 0.3, 0.09},
                   {"easeOut", 0.3, 0.51},
                   {"easeInOut", 0.3, 0.18},
                   {"easeInOut", 0.8, 0.92},
                   {"circIn", 0.6, 0.2},
                   {"circOut", 0.4, 0.8},
                   {"circInOut", 0.2, 0.4},  // Fast at the ends, unlike Penner's.
                   {"circInOut", 0.9, 0.7},
                   {"backIn", 0.5, -0.065625},
                   {"backOut", 0.5, 1.065625},
                   {"backInOut", 0.25, -0.0328125},
                   {"backInOut", 0.75, 1.0328125},
                   {"bounceOut", 0.2, 0.3025},
                   {"bounceOut", 0.5, 0.71875},
                   {"bounceOut", 0.8, 0.8 * 0.8 * 4356 / 361 - 0.8 * 35442 / 1805 + 16061. / 1805},
                   {"bounceOut", 0.95, 0.973},
                   {"bounceIn", 0.5, 0.28125},
                   {"bounceInOut", 0.25, 0.140625},
                   {"bounceInOut", 0.6, 0.65125},
                   {"anticipate", 0.25, -0.0328125},
                   {"anticipate", 0.6, 0.875},
                   {"anticipate", 1, 1 - 1. / 2048}});
}

TEST(Ease, PennerCurves) {
    expect_values({{"quadraticIn", 0.5, 0.25},
                   {"cubicOut", 0.5, 0.875},
                   {"quarticInOut", 0.25, 0.03125},
                   {"quinticInOut", 0.75, 0.984375},
                   {"sineIn", 2. / 3, 0.5},
                   {"sineOut", 1. / 3, 0.5},
                   {"sineInOut", 1. / 3, 0.25},
                   {"exponentialIn", 0.8, 0.25},
                   {"exponentialOut", 0.1, 0.5},
                   {"circularIn", 0.6, 0.2},
                   {"circularInOut", 0.3, 0.1},
                   {"pennerBackIn", 0.5, 0.25 * (2.70158 * 0.5 - 1.70158)},
                   {"pennerBackInOut", 0.25, 0.125 * (3.5949095 * 0.5 - 2.5949095)},
                   {"pennerBounceOut", 0.2, 0.3025},
                   {"pennerBounceOut", 1.5 / 2.75, 0.75},
                   {"pennerBounceOut", 2.25 / 2.75, 0.9375},
                   {"pennerBounceOut", 2.625 / 2.75, 0.984375},
                   {"elasticOut", 0.3, 0.875},
                   {"elasticOut", 0.1, 1.25},
                   {"elasticIn", 0.85, -std::numbers::sqrt2 / 4},
                   {"elasticInOut", 0.275, std::exp2(-4.5) / 2},
                   {"hold", 0.999, 0}});
}

TEST(Ease, AllGoFromZeroToOneAndClampProgress) {
    for (const std::string& name : ease_names()) {
        EXPECT_NEAR(at(name, 0), 0, 1e-12) << name;
        EXPECT_NEAR(at(name, 1), 1, name == "anticipate" ? 1e-3 : 1e-12) << name;
        EXPECT_EQ(at(name, -3), at(name, 0)) << name;
        EXPECT_EQ(at(name, NAN), at(name, 0)) << name;
        EXPECT_EQ(at(name, 7), at(name, 1)) << name;
    }
}

TEST(Ease, BezierFindsThePointWithThatX) {
    // Half way along, each axis is 3/8 of its two handles, plus 1/8.
    expect_values({{"cubicBezier(0.25, 0, 0.25, 1)", 0.3125, 0.5},
                   {"cubicBezier(0.5,-1,0.5,3)", 0.5, 0.875},
                   {"cubicBezier(0, 0, 1, 1)", 0.123, 0.123},
                   {"cubicBezier(0, 1, 0, 1)", 0.001, 0.271},
                   {"cubicBezier(1, 0, 0, 1)", 0.496, 0.352},
                   {"cubicBezier(0, 1, 0, 1)", 1, 1}});
    EXPECT_FALSE(Ease::bezier(1.5F, 0, 1, 1));
    EXPECT_FALSE(Ease::bezier(0, NAN, 1, 1));
}

TEST(Ease, NamesReadBack) {
    std::vector<std::string> names = ease_names();
    EXPECT_EQ(names.size(), 14 + 30 + 1);
    names.emplace_back("cubicBezier(0.25, 0.1, 0.25, 1)");
    std::vector<std::string> webgal;
    for (const std::string& name : names) {
        const Ease ease = parse_ease(name).value_or(Ease{});
        EXPECT_EQ(to_string(ease), name);
        if (ease.curve() == Curve::linear || (ease.curve() >= Curve::ease && ease.curve() <= Curve::anticipate))
            webgal.push_back(name);
    }
    EXPECT_THAT(webgal, testing::ElementsAre("linear", "easeIn", "easeOut", "easeInOut", "circIn", "circOut",
                                             "circInOut", "backIn", "backOut", "backInOut", "bounceIn", "bounceOut",
                                             "bounceInOut", "anticipate"));
    for (const char* name : {"", "ease", "easein", "linearIn", "easeInOutX", "cubicBezier", "cubicBezier(0, 0, 1)",
                             "cubicBezier(2, 0, 1, 1)", "cubicBezier(0, 0, 1, 1) "}) {
        EXPECT_FALSE(parse_ease(name)) << name;
    }
}

}  // namespace
}  // namespace kineo
