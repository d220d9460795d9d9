#include "formats/animate_export.hpp"

namespace kineo::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

using Channels = std::array<float, 4>;

auto near(const Channels& expected) { return Pointwise(FloatNear(1e-4F), expected); }

class AnimateEffects : public AnimateExport {
protected:
    /// Loads a rig, and keeps the drawing of its first frame.
    void draw(const Texts& layers, const Texts& symbols) {
        asset = rig(layers, symbols);
        drawing = asset.drawing(asset.frames(asset.clips()[0])[0]);
    }

    Paint paint_of_part(std::size_t index) const { return asset.paint(asset.parts(drawing)[index].paint); }

    Paint paint_with(std::string_view effect) {
        draw({still({instance("dot", effect)})}, {dot});
        return paint_of_part(0);
    }

    std::span<const Filter> filters_of(std::string_view filters) {
        draw({still({instance("dot", concat(R"(,"F":)", filters))})}, {dot});
        return asset.filters(asset.groups(drawing)[0]);
    }

    Asset asset;
    Drawing drawing;
};

using AnimateErrors = AnimateExport;

TEST_F(AnimateEffects, ReadsEachColourMode) {
    EXPECT_EQ(paint_with(R"(,"C":{"AM":0.25,"M":"CA"})").color, (ColorTransform{{1, 1, 1, 0.25}}));
    EXPECT_EQ(paint_with(R"(,"C":{"M":"CBRT","BRT":-0.25})").color, (ColorTransform{{0.75, 0.75, 0.75, 1}}));
    EXPECT_EQ(paint_with(R"(,"color":{"mode":"Brightness","brightness":0.5})").color,
              (ColorTransform{{0.5, 0.5, 0.5, 1}, {0.5, 0.5, 0.5, 0}}));
    EXPECT_EQ(paint_with(R"(,"C":{"M":"T","TC":"#FF0033","TM":0.5})").color,
              (ColorTransform{{0.5, 0.5, 0.5, 1}, {0.5, 0, 0.1F, 0}}));
    EXPECT_EQ(
        paint_with(R"(,"color":{"mode":"Advanced","RedMultiplier":-1,"BM":2,"greenOffset":51,"AlphaOffset":-255})")
            .color,
        (ColorTransform{{-1, 1, 2, 1}, {0, 0.2F, 0, -1}}));
}

TEST_F(AnimateEffects, TheInnerColourActsFirstAndTheInnerBlendWins) {
    const std::string outer = R"(,"C":{"M":"AD","RM":0.5},"B":0)";
    draw({layer({key(0, 1, {instance("dot", R"(,"C":{"M":"AD","RM":3,"RO":255},"B":9)"), instance("dot", R"(,"B":10)")},
                     outer)})},
         {dot});
    EXPECT_EQ(paint_of_part(0), (Paint{{{1.5, 1, 1, 1}, {0.5, 0, 0, 0}}, Blend::multiply}));
    EXPECT_EQ(paint_of_part(1), (Paint{{{0.5, 1, 1, 1}}, Blend::add}));
}

TEST_F(AnimateEffects, ABlendCodeMayBeInTheInstanceName) {
    EXPECT_EQ(paint_with(R"(,"IN":"_blue_bl12_")").blend, Blend::screen);
    EXPECT_EQ(paint_with(R"(,"B":10,"IN":"_bl12_")").blend, Blend::normal);
}

TEST_F(AnimateEffects, AFilteredInstanceTakesThePaintFromItsParts) {
    const std::string half = R"(,"C":{"M":"CA","AM":0.5})";
    draw({layer({key(0, 1, {sprite("b"), instance("lamp", half + R"(,"F":{"BLF":{}})"), instance("void", R"(,"B":7)")},
                     half + R"(,"B":0)")})},
         {dot, symbol("void", {}), symbol("lamp", {still({instance("dot", half), instance("dot", R"(,"B":7)")})})});

    const auto groups = asset.groups(drawing);
    ASSERT_EQ(groups.size(), 2);
    EXPECT_EQ(groups[0].parts, (Range{1, 2}));
    EXPECT_EQ(asset.paint(groups[0].paint), (Paint{{{1, 1, 1, 0.25}}, Blend::add}));
    EXPECT_EQ(groups[1], (Group{.parts = {2, 1}}));
    EXPECT_EQ(paint_of_part(1), (Paint{{{1, 1, 1, 0.5}}}));
}

TEST_F(AnimateEffects, TheShapeOfTheFiltersDecidesTheirUnits) {
    const auto from_animate =
        std::get<ShadowFilter>(filters_of(R"({"DSF":{"STR":2,"A":0.2,"AL":0,"DST":6,"C":"#102030","HO":true}})")[0]);
    EXPECT_EQ(from_animate,
              (ShadowFilter{.offset = {6, 0}, .color = {16, 32, 48, 51}, .strength = 2, .hide_object = true}));
    const auto from_list =
        std::get<ShadowFilter>(filters_of(R"([{"STR":200,"A":0,"D":6,"C":"#10203033","HO":true,"N":"DSF"}])")[0]);
    EXPECT_EQ(from_list, from_animate);

    EXPECT_THAT(filters_of(R"({"GlowFilter":{"inner":true,"knockout":true},"BLF":{"BLX":300,"BLY":1.5,"Q":9}})"),
                ElementsAre(Filter{ShadowFilter{.color = {255, 0, 0}, .inner = true, .knockout = true}},
                            Filter{BlurFilter{{255, 1.5}, 3}}));
    EXPECT_NEAR(std::get<ShadowFilter>(filters_of(R"({"DSF":{"AL":90}})")[0]).offset.y, 4, 1e-5);
}

TEST_F(AnimateEffects, AdjustColourIsOneMatrix) {
    const auto red_row = [&](std::string_view sliders) {
        return std::get<ColorMatrixFilter>(filters_of(concat(R"({"ACF":{)", sliders, "}}"))[0]).rows[0];
    };
    EXPECT_THAT(red_row(R"("BRT":51,"CT":50)"), near({2, 0, 0, 0.4F - 63.5F / 255}));
    EXPECT_THAT(red_row(R"("CT":85)"), near({6.65F, 0, 0, -5.65F * 63.5F / 255}));
    EXPECT_THAT(red_row(R"("SAT":-100)"), near({0.3086F, 0.6094F, 0.082F, 0}));
    EXPECT_THAT(red_row(R"("SAT":100)"), near({3.0742F, -1.8282F, -0.246F, 0}));
    EXPECT_THAT(red_row(R"("H":90)"), near({0, 0, 1, 0}));
}

TEST_F(AnimateEffects, AMaskClipsTheAdjacentLayersThatNameItByItsShapeAlone) {
    const std::string clipped = R"(,"Clpb":"hole")";
    draw({still({instance("dot", at(5, 5) + R"(,"C":{"M":"CA","AM":0},"F":{"BLF":{}})")},
                R"(,"LN":"hole","LT":"Clipper")"),
          still({sprite("e", at(2, 2))}, clipped), still({sprite("d", at(2, 2))}, clipped),
          still({sprite("c", at(2, 2))}), still({sprite("b", at(2, 2))}, clipped)},
         {dot});

    EXPECT_EQ(shown(asset), "bcde");
    const auto groups = asset.groups(drawing);
    ASSERT_EQ(groups.size(), 2);
    EXPECT_EQ(groups[0].parts, (Range{0, 1}));
    EXPECT_EQ(groups[1].parts, (Range{2, 2}));
    EXPECT_THAT(asset.parts(groups[1].mask),
                ElementsAre(Part{Affine::translation({3, 3}), asset.find_region("a")->region}));
    EXPECT_TRUE(asset.groups(groups[1].mask).empty());
    EXPECT_EQ(asset.anchor()->box, (Rect{2, 2, 8, 4}));
}

TEST_F(AnimateEffects, MasksNestAndAnEmptyOneHidesNothing) {
    const std::string mask = R"(,"LN":"m","LT":"Clp")";
    const std::string clipped = R"(,"Clpb":"m")";
    draw({still({instance("window")}, mask), still({sprite("c")}, clipped), still({}, mask),
          still({sprite("d")}, clipped)},
         {symbol("window", {still({sprite("a")}, mask), still({sprite("b")}, clipped)})});

    EXPECT_EQ(shown(asset), "dc");
    ASSERT_EQ(asset.groups(drawing).size(), 1);
    const Drawing outer = asset.groups(drawing)[0].mask;
    EXPECT_EQ(names_of(asset, asset.parts(outer)), "b");
    EXPECT_EQ(names_of(asset, asset.parts(asset.groups(outer)[0].mask)), "a");
}

TEST_F(AnimateErrors, EachFeatureThatIsNotPlayedWarnsOnceForEachSymbol) {
    const Texts art{instance("dot", R"(,"F":{"BF":{},"BLF":{}},"B":13)"), R"({"TFI":{}})"};
    const std::string extras = R"(,"TWN":{},"SND":{})";
    const Result<Asset> asset = load_text(
        path, animation({layer({key(0, 1, {instance("sign")}, R"(,"TWN":{})"), key(1, 1, {R"({"TFI":{}})"})})},
                        {dot, symbol("sign", {layer({key(0, 2, art, extras), key(2, 2, art, extras)})})}));
    const auto in_sign = [](std::string_view text) { return HasSubstr(concat(R"(symbol "sign": )", text)); };
    EXPECT_THAT(lines(asset),
                ElementsAre(HasSubstr(R"(symbol "main": live text)"), in_sign("the bevel filter"),
                            in_sign("blend mode 13"), in_sign("live text"), in_sign("sound"), in_sign("raw tweens")));
    ASSERT_TRUE(asset);
    const Drawing first = asset->drawing(asset->frames(asset->clips()[0])[0]);
    EXPECT_THAT(asset->filters(asset->groups(first)[0]), ElementsAre(Filter{BlurFilter{}}));
}

TEST_F(AnimateErrors, EveryWrongValueGetsItsPath) {
    const std::string start = R"(rig/Animation.json: error: $.SD.S[0].TL.L[0].FR[0])";
    EXPECT_THAT(
        complaints({},
                   {symbol("arm", {layer({key(0, -2,
                                              {sprite("a", R"(,"MX":[1,0,0])"), instance("arm", R"(,"FF":"two")"),
                                               sprite("a", R"(,"MX":[1,0,0,1,0,1e99])"), R"({"SI":{}})", "7"})})})}),
        ElementsAre(start + R"(.DU: symbol "arm": DU must be a whole number from 0 to 2147483647, not -2)",
                    start + R"(.E[0].ASI.MX: symbol "arm": MX must be 6 numbers, not an array of 3 numbers)",
                    start + R"(.E[1].SI.FF: symbol "arm": FF must be a number, not "two")",
                    start + R"(.E[2].ASI.MX: symbol "arm": MX must be 6 numbers, not an array with 1e+99)",
                    start + R"(.E[3].SI: symbol "arm": SN or SYMBOL_name is missing)",
                    start + R"(.E[4]: symbol "arm": this item must be an object, not 7)"));
}

TEST_F(AnimateErrors, ADamagedFileIsAnErrorAndNotAnUnknownFormat) {
    for (const char* text : {"", "{}", "[1]", "{\"AN\":{}}", "{\"AN\":{\"TL\":3}}", "{\"AN\":{\n\"TL\":"}) {
        const Result<Asset> asset = load_text(path, text);
        ASSERT_EQ(asset.diagnostics().size(), 1) << text;
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::bad_data) << text;
    }
    EXPECT_EQ(load_text(path, "{\"AN\":{\n\n\"TL\":?}}").diagnostics()[0].place.line, 3);
}

TEST_F(AnimateErrors, ABadAtlasIsNotBlamedOnEverySprite) {
    EXPECT_THAT(messages("bare/Animation.json", animation({still({sprite("a")})})),
                ElementsAre(HasSubstr("no spritemap")));
    files.add("rig/spritemap1.json", R"({"ATLAS":{"SPRITES":[{"SPRITE":{"name":"a","x":0,"y":0,"w":-1}}]}})");
    EXPECT_THAT(complaints({still({sprite("b")})}),
                ElementsAre(HasSubstr("w must be 0 or more"), HasSubstr("h is missing")));
}

TEST_F(AnimateErrors, WhatIsMissingIsAnErrorOnlyIfAClipShowsIt) {
    EXPECT_THAT(
        complaints({still({instance("tail"), sprite("q"), sprite("q")})}, {symbol("spare", {still({sprite("r")})})}),
        ElementsAre(HasSubstr(R"(error: the symbol "tail" is not in the dictionary)"),
                    HasSubstr(R"(error: $.AN.TL.L[0].FR[0].E[1].ASI: no spritemap has the sprite "q")"),
                    AllOf(HasSubstr("warning"), HasSubstr(R"("r", but no clip shows it)"))));
}

TEST_F(AnimateErrors, ASymbolCannotComeFromOutsideTheLibrary) {
    files.add("rig/LIBRARY/dot.json", timeline({}));
    files.add("rig/outside.json", timeline({}));
    EXPECT_THAT(complaints({still({instance("../outside"), instance("tail")})}),
                ElementsAre(HasSubstr(R"("../outside" has a name that leads out)"),
                            HasSubstr(R"("tail" has no file in LIBRARY)")));
}

TEST_F(AnimateErrors, ACycleIsNamedInFull) {
    EXPECT_THAT(
        complaints({still({instance("hen")})},
                   {symbol("hen", {still({instance("egg")})}), symbol("egg", {still({instance("hen")})})}),
        ElementsAre(
            R"(rig/Animation.json: error: clip "main": the symbol "hen" is inside itself: "hen" > "egg" > "hen")"));
}

/// Symbols `0` to `levels`, each of which shows the next `copies` times.
Texts tower(int levels, int copies, const Texts& top) {
    Texts symbols{symbol(concat(levels), {still(top)})};
    for (int i = 0; i < levels; ++i)
        symbols.push_back(symbol(concat(i), {still(Texts(copies, instance(concat(i + 1))))}));
    return symbols;
}

TEST_F(AnimateErrors, WorkOverALimitIsRefusedBeforeItIsDone) {
    const Texts show_tower{still({instance("0")})};
    const auto too_many = [](std::string_view what) {
        return ElementsAre(HasSubstr(concat(R"(clip "main": there are more )", what)));
    };
    EXPECT_THAT(complaints({layer({key(2'000'000'000, 2'000'000'000, {})})}), too_many("frames"));
    EXPECT_THAT(complaints(show_tower, tower(50, 2, Texts(20, sprite("a")))), too_many("parts"));
    EXPECT_THAT(complaints(show_tower, tower(50, 2, {})), too_many("visits"));
    EXPECT_THAT(complaints(show_tower, tower(63, 1, {})), too_many("levels"));
    EXPECT_EQ(load(path, options).diagnostics()[0].cause, Cause::over_limit);
    EXPECT_EQ(shown(rig(show_tower, tower(62, 1, {sprite("a")}))), "a");
    // The deep end is met first from nearby, where it fits.
    EXPECT_THAT(complaints({still({instance("40"), instance("0")})}, tower(63, 1, {})), too_many("levels"));
}

TEST_F(AnimateErrors, TheLimitsAreForTheWholeLoad) {
    const Texts three_parts{layer({key(0, 3, {instance("dot")})})};
    options.limits.parts = 3;
    EXPECT_EQ(shown(rig(three_parts, {dot})), "a|a|a");
    options.append = {path};
    EXPECT_THAT(complaints(three_parts, {dot}), ElementsAre(HasSubstr("more parts than the limit parts=3")));
}

}  // namespace
}  // namespace kineo::test
