#include "base/text.h"
#include "chart/patterns.h"

namespace koolkey {
namespace {

struct PatternWords {
    std::string_view name;
    std::string_view shortName;
    std::string_view titleKey;
    std::string_view wordKey;
    std::string_view meaningKey;
};

constexpr PerPattern<PatternWords> kPatternWords{{
    {"stream", "stream", "pattern.stream", "pattern.stream.word", "pattern.stream.meaning"},
    {"jumpstream", "js", "pattern.jumpstream", "pattern.jumpstream.word", "pattern.jumpstream.meaning"},
    {"handstream", "hs", "pattern.handstream", "pattern.handstream.word", "pattern.handstream.meaning"},
    {"jack", "jack", "pattern.jack", "pattern.jack.word", "pattern.jack.meaning"},
    {"chordjack", "cj", "pattern.chordjack", "pattern.chordjack.word", "pattern.chordjack.meaning"},
    {"tech", "tech", "pattern.tech", "pattern.tech.word", "pattern.tech.meaning"},
    {"holds", "ln", "pattern.holds", "pattern.holds.word", "pattern.holds.meaning"},
}};

std::string_view withoutLastS(std::string_view word) {
    return endsWithIgnoringCase(word, "s") ? word.substr(0, word.size() - 1) : word;
}

}  // namespace

std::string_view patternName(Pattern pattern) {
    return kPatternWords[patternIndex(pattern)].name;
}

Message patternTitle(Pattern pattern) {
    return msg(kPatternWords[patternIndex(pattern)].titleKey);
}

Message patternWord(Pattern pattern) {
    return msg(kPatternWords[patternIndex(pattern)].wordKey);
}

std::string patternMeaning(Pattern pattern) {
    return tr(kPatternWords[patternIndex(pattern)].meaningKey);
}

std::optional<Pattern> parsePattern(std::string_view text) {
    for (const Pattern pattern : kPatterns) {
        const PatternWords& words = kPatternWords[patternIndex(pattern)];
        if (equalsIgnoringCase(withoutLastS(text), withoutLastS(words.name)) ||
            equalsIgnoringCase(text, words.shortName))
            return pattern;
    }
    return std::nullopt;
}

}  // namespace koolkey
