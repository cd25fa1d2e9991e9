#include "app/rig/text_check.h"

#include <algorithm>
#include "app/languages.h"
#include "base/catalog.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey::test {
namespace {

// The game's own lettering has it, so titles and buttons keep their real widths.
constexpr char kMadeUpMark = '+';

bool isAsciiLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Gives where each run of two or more letters starts and ends.
std::vector<std::pair<std::size_t, std::size_t>> wordsIn(std::string_view text) {
    std::vector<std::pair<std::size_t, std::size_t>> words;
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
        while (end < text.size() && isAsciiLetter(text[end])) ++end;
        if (end - start > 1) words.emplace_back(start, end);
    }
    return words;
}

std::string madeUpForm(std::string_view english) {
    std::string line(english);
    const auto words = wordsIn(english);
    std::size_t marks = std::max((toUtf32(english).size() * 2 + 4) / 5, words.size());
    for (std::size_t left = words.size(); left > 0; --left) {
        line.insert(words[left - 1].second, marks / left, kMadeUpMark);
        marks -= marks / left;
    }
    return line;
}

// Blanks the phrase wherever it stands on its own, unmarked. Returns whether it did anywhere.
bool blankPhrase(std::string& text, std::string_view phrase) {
    bool found = false;
    for (std::size_t at = 0; !phrase.empty() && (at = text.find(phrase, at)) != std::string::npos; ++at) {
        const char next = text[at + phrase.size()];
        if (isAsciiLetter(next) || next == kMadeUpMark || (at > 0 && isAsciiLetter(text[at - 1]))) continue;
        text.replace(at, phrase.size(), phrase.size(), ' ');
        found = true;
    }
    return found;
}

// No language changes the names of judgements, grades, games and keys.
std::vector<std::string> untranslatedWords() {
    std::vector<std::string> words;
    for (const std::string_view word :
         split("Koolkey,Kool,Cool,Good,Bad,Miss,KOOL,COOL,GOOD,BAD,MISS,SS,osu! stable,osu!lazer,osu!,Quaver,"
               "Etterna,StepMania,Marvelous,Perfect,Great,Okay,MAX,AAAAA,PM,Ctrl,Alt,Shift",
               ','))
        words.emplace_back(word);
    for (const ActionInfo& action : actionTable()) words.push_back(chordText({action.standard.key}));
    return words;
}

std::string flawsOfText(const Ui::Written& written, const TextRules& rules) {
    std::string flaws;
    const auto flaw = [&](const std::string& kind) { flaws += '\n' + kind + ": " + written.text; };
    std::string rest = written.text;
    bool isOwn = false;
    for (const std::string& phrase : rules.ownWords) isOwn = blankPhrase(rest, phrase) || isOwn;

    const Rect& ink = written.ink;
    const bool hidden = !ink.empty() && (ink.x < written.area.x || ink.right() > written.area.right() ||
                                         ink.right() > rules.window.right());
    if (rules.mustFit && !isOwn && (written.cut || hidden)) flaw("Cut");
    if (!slotsIn(rest).empty()) flaw("Unfilled slot");
    if (!rules.madeUp) return flaws;

    static const std::vector<std::string> untranslated = untranslatedWords();
    for (const std::string& word : untranslated) blankPhrase(rest, word);
    for (const auto& [start, end] : wordsIn(rest)) {
        if (rest[end] == kMadeUpMark) continue;
        flaw("Not from the catalogue, at \"" + rest.substr(start, end - start) + '"');
        break;
    }
    return flaws;
}

}  // namespace

std::string madeUpLine(std::string_view english) {
    const std::size_t bar = english.find('|');
    if (bar == std::string_view::npos) return madeUpForm(english);
    return madeUpForm(english.substr(0, bar)) + '|' + madeUpForm(english.substr(bar + 1));
}

std::string madeUpLanguageFile() {
    static const std::string made = [] {
        std::string file;
        for (const auto& [key, line] : englishCatalog().lines())
            file += key + " = " + (key == "language.fonts" ? line : madeUpLine(line)) + '\n';
        return file + "language.name = Made+ up+\nlanguage.model_made = yes\n";
    }();
    return made;
}

void speak(Rig& game, const std::string& code) {
    if (code == "xx") writeAll(game.dataFile("languages/xx.txt"), madeUpLanguageFile());
    game.environment.windowsLanguage = code;
    game.environment.dateFormat = {[](const std::tm&) { return std::string("12/28/2026"); },
                                   [](const std::tm&) { return std::string("10:48 PM"); }};
}

TextRules textRulesOf(Rig& game) {
    TextRules rules{.ownWords = game.machine().soundDeviceNames(),
                    .window = Rect::of(game.windowSize),
                    .madeUp = game.game().languages.inUse().code == "xx"};
    std::vector<std::string>& words = rules.ownWords;
    words.push_back(game.game().sound.deviceStatus().name);
    for (const Languages::Listed& language : game.game().languages.all()) words.push_back(language.name);
    for (const auto& set : game.app().library.songs()->sets()) {
        words.insert(words.end(),
                     {set->title, set->titleUnicode, set->artist, set->artistUnicode, set->creator});
        for (const MapInfo& map : set->maps)
            words.insert(words.end(), {map.version, map.file, map.audio, map.background});
    }
    words.push_back(utf8(game.scratch.path()));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(game.scratch.path())) {
        words.push_back(utf8(entry.path()));
        if (entry.is_regular_file()) words.push_back(utf8(entry.path().filename()));
    }
    // A phrase must go before the words in it.
    std::ranges::sort(words, std::greater(), [](const std::string& word) { return word.size(); });
    return rules;
}

std::string flawsOfTexts(const std::vector<Ui::Written>& texts, const TextRules& rules) {
    std::string flaws;
    for (auto text = texts.begin(); text != texts.end(); ++text) {
        flaws += flawsOfText(*text, rules);
        for (auto earlier = texts.begin(); rules.mustFit && earlier != text; ++earlier) {
            // The same text again is its shadow.
            if (earlier->text != text->text && earlier->ink.overlaps(text->ink))
                flaws += "\nOverlap: " + earlier->text + " | " + text->text;
        }
    }
    return flaws;
}

std::string flawsOfScreen(Rig& game, const TextRules& rules) {
    std::string flaws = flawsOfTexts(game.written(), rules) + flawsOfText({game.title()}, rules);
    if (const int hints = game.game().ui.hints(); hints > kMostHints)
        flaws += "\nKey hints: " + std::to_string(hints);
    return flaws;
}

}  // namespace koolkey::test
