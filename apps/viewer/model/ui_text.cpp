#include "model/ui_text.hpp"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <utf8.h>

#include <memory>
#include <sstream>

#include "kineo/model/diagnostics.hpp"

namespace kineo::viewer {
namespace {

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*destroy)(T*)) {
    return {object, destroy};
}

const FcChar8* bytes_of(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

std::string lower_case(const std::string& text) {
    const auto lower = owned(FcStrDowncase(bytes_of(utf8::replace_invalid(text).c_str())), FcStrFree);
    return lower ? reinterpret_cast<const char*>(lower.get()) : text;
}

}  // namespace

std::u32string visual_order(std::string_view text) {
    const std::string clean = printable(text);
    std::vector<FriBidiChar> logical;
    utf8::utf8to32(clean.begin(), clean.end(), std::back_inserter(logical));
    std::vector<FriBidiChar> visual = logical;
    auto length = static_cast<FriBidiStrIndex>(logical.size());
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    if (length > 0 && fribidi_log2vis(logical.data(), length, &direction, visual.data(), nullptr, nullptr, nullptr) > 0)
        visual.resize(fribidi_remove_bidi_marks(visual.data(), length, nullptr, nullptr, nullptr));
    return {visual.begin(), visual.end()};
}

bool matches(const std::string& name, const std::string& query) {
    if (query.empty()) return true;
    const std::string haystack = lower_case(name);
    std::istringstream words{lower_case(query)};
    for (std::string word; words >> word;) {
        if (haystack.find(word) == std::string::npos) return false;
    }
    return true;
}

std::vector<FontChoice> choose_fonts(std::set<char32_t> characters) {
    const auto config = owned(FcInitLoadConfigAndFonts(), FcConfigDestroy);
    const auto wanted = owned(FcNameParse(bytes_of("sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const auto fonts = owned(FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);

    std::vector<FontChoice> choices;
    for (int i = 0; fonts && i < fonts->nfont && !characters.empty(); ++i) {
        const FcPattern* font = fonts->fonts[i];
        FcChar8* file = nullptr;
        FcCharSet* coverage = nullptr;
        FcBool has_outlines = FcFalse;
        FontChoice choice;
        FcPatternGetString(font, FC_FILE, 0, &file);
        FcPatternGetCharSet(font, FC_CHARSET, 0, &coverage);
        FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
        FcPatternGetInteger(font, FC_INDEX, 0, &choice.face);
        if (file == nullptr || coverage == nullptr || has_outlines == FcFalse) continue;
        for (const char32_t character : characters) {
            if (FcCharSetHasChar(coverage, character) != FcFalse) choice.characters.push_back(character);
        }
        for (const char32_t character : choice.characters) characters.erase(character);
        choice.file = reinterpret_cast<const char*>(file);
        if (!choice.characters.empty()) choices.push_back(std::move(choice));
    }
    return choices;
}

}  // namespace kineo::viewer
