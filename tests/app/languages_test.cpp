#include "app/languages.h"
#include "app/rig/text_check.h"
#include "app/widgets/dates.h"
#include "app/widgets/language_menu.h"
#include "base/text.h"

namespace koolkey::test {
namespace {

// Puts a language into the exe, which then holds nothing else.
void embedLanguage(Rig& game) {
    game.environment.embedded = EmbeddedFiles(std::map<std::string, std::string_view>{
        {"resources/languages/ko.txt",
         "language.name = 한국어\nlanguage.model_made = yes\nui.back = 뒤로\nui.done = 완료\n"}});
}

// The languages, without the rest of the game.
struct Spoken {
    explicit Spoken(const Rig& place, std::string chosen = "")
        : settings{.language = std::move(chosen)}, languages(place.environment, settings, notices) {}

    std::string log;
    Notices notices{[this](std::string_view line) { log.append(line) += '\n'; }};
    Settings settings;
    Languages languages;
};

}  // namespace

TEST("languages: the game follows Windows unless the setting names one that it has") {
    Rig place;
    embedLanguage(place);
    const auto back = [&place](const char* windows, const char* chosen) {
        place.environment.windowsLanguage = windows;
        const Spoken spoken(place, chosen);
        return tr("ui.back") + spoken.log;
    };
    CHECK_EQ(back("ko-KR", ""), "뒤로");
    CHECK_EQ(back("kok-IN", ""), "Back");
    CHECK_EQ(back("", ""), "Back");
    CHECK_EQ(back("ko-KR", "en"), "Back");
    CHECK_EQ(back("en-US", "KO"), "뒤로");
    CHECK_EQ(back("ko-KR", "fr"),
             "뒤로There is no file for the language \"fr\", so the game follows Windows.\n");
    CHECK_EQ(tr("ui.back"), "Back");
}

TEST("languages: a player's file corrects lines however it was saved, and a bad line costs only itself") {
    const std::u16string text = u"\uFEFF# 고침\r\nui.back = 돌아가기\r\nui.done = {0}\r\n";
    const std::string utf16(reinterpret_cast<const char*>(text.data()), text.size() * 2);
    for (const auto& [name, bytes] : {std::pair("ko.txt", toUtf8(text)), std::pair("KO.txt.TXT", utf16)}) {
        Rig place;
        embedLanguage(place);
        writeAll(place.dataFile("languages") / name, bytes);
        Spoken spoken(place);
        CHECK_EQ(spoken.languages.all().size(), 2);
        CHECK_EQ(spoken.log, "");
        spoken.languages.choose("ko");
        CHECK_EQ(tr("ui.back") + tr("ui.done") + tr("ui.cancel"), "돌아가기완료Cancel");
        CHECK_EQ(spoken.log, std::string(name) + ": Line 3 is skipped. It must have no slots.\n");
        spoken.languages.choose("en");
        CHECK(!spoken.notices.shown());
    }
}

TEST("languages: the list names each in itself, marks the model-made, and has those that the player added") {
    Rig place;
    embedLanguage(place);
    writeAll(place.dataFile("languages/pt-BR.txt"), "language.name = Português\nui.back = Voltar");
    writeAll(place.dataFile("languages/de.txt"), std::string(2 * kMegabyte, '#'));
    writeAll(place.dataFile("languages/en.txt"), "ui.back = Return");
    writeAll(place.dataFile("languages/notes.md"), "");
    place.environment.windowsLanguage = "pt-BR";
    int changes = 0;
    place.environment.onLanguageChange = [&changes] { ++changes; };
    Spoken spoken(place);
    CHECK_EQ(tr("ui.back"), "Voltar");

    const Popup::Content menu = languageMenu(spoken.languages);
    std::string listed;
    for (const Popup::Item& item : menu.items)
        listed += (item.ticked ? "*" : "") + item.label + ':' + item.detail + '|';
    REQUIRE(listed == "*Same as Windows:Português|English:|de:|한국어:Model-made|Português:|");
    CHECK_CONTAINS(menu.note, "no native speaker");

    menu.items[1].choose();
    CHECK(spoken.settings.language == "en" && changes == 2);
    CHECK_EQ(tr("ui.back") + msg("ui.back").english(), "ReturnBack");
    CHECK_EQ(languageMenu(spoken.languages).selected, 1);
    menu.items[2].choose();
    CHECK_EQ(spoken.log, "de.txt: The file is larger than the limit of 1 MB.\n");
    menu.items[0].choose();
    CHECK(spoken.settings.language.empty() && tr("ui.back") == "Voltar");
}

TEST("languages: the welcome changes it at once, by mouse or keys, and the choice is kept") {
    Rig game;
    game.windowSize = {800, 600};
    game.environment.welcomes = true;
    writeAll(game.dataFile("languages/xx.txt"), madeUpLanguageFile());
    game.start().click("Language").click("Made+ up+");
    CHECK_EQ(game.title(), madeUpLine(msg("welcome.title").english()));
    CHECK_CONTAINS(game.screen(), madeUpLine(msg("welcome.start").english()));

    game.press(Key::Down, 9).press(Key::Enter).press(Key::Home).press(Key::Down).press(Key::Enter);
    CHECK_EQ(game.title(), msg("welcome.title").english());
    CHECK_EQ(game.close().savedSettings().language, "en");
}

TEST("languages: a change in Settings reaches its rows, the notice on show and the screen below") {
    Rig game;
    game.windowSize = {800, 600};
    writeAll(game.dataFile("languages/xx.txt"), madeUpLanguageFile());
    game.start().game().preferences.settings().grouping = SongGrouping::Grade;
    game.press(Action::Settings).click("Display").game().notices.warn(msg("file.disk_full"));
    game.click("Language").click("Made+ up+");
    CHECK_CONTAINS(game.screen(), madeUpLine("The disk is full."));
    CHECK_EQ(flawsOfScreen(game, {textRulesOf(game).ownWords, {}, true, false}), "");
    CHECK_CONTAINS(game.press(Action::Back).screen(), madeUpLine("No grade yet"));
    CHECK_CONTAINS(game.close().start().screen(), madeUpLine("No grade yet"));
}

TEST("languages: a result's JSON and the log are the same in any language") {
    const auto output = [](const std::string& code) {
        const MapSketch song{.notes = 8};
        Rig game;
        speak(game, code);
        const std::filesystem::path map = game.addMap(song);
        writeAll(map, song.text() + "not a note\n");
        game.start({utf8(map), "--result", utf8(game.scratch / "result.json")});
        game.playUntil(60'000, edgesFor(song, 30));
        while (game.running()) game.wait(1000);
        const std::string log = game.warnings();
        CHECK_CONTAINS(log, "not a valid note");
        return readAll(game.scratch / "result.json") + log.substr(log.find(".osu"));
    };
    CHECK_EQ(output("xx"), output("en"));
}

TEST("languages: dates are written as the PC writes them, but not in the names of files") {
    constexpr std::int64_t kNoon = 1'772'884'800'000;
    Rig game;
    speak(game, "en");
    game.start();
    CHECK_EQ(dateText(kNoon), "12/28/2026 10:48 PM");
    CHECK(isoDateText(kNoon).starts_with("2026-03-0"));
    useDateFormat({});
    CHECK_EQ(dateText(kNoon), isoDateText(kNoon));
}

TEST("languages: a notice stays as long as its characters take to read, however many bytes they have") {
    const auto shownForMs = [](std::string_view text) {
        Notices notices([](std::string_view) {});
        notices.tell(text);
        int ms = 0;
        for (; notices.update(Instant() + ms), notices.shown(); ms += 10) continue;
        return ms;
    };
    CHECK_EQ(shownForMs("éééééééééé"), shownForMs("eeeeeeeeee"));
    CHECK(shownForMs("저장했습니다") > shownForMs("Saved."));
}

TEST("languages: the check of a screen finds each kind of flaw, and spares a song's own words") {
    CHECK_EQ(madeUpLine("Play {0} maps|A b"), "Play+++ {0} maps+++|A b");
    const TextRules rules{.ownWords = {"Night Song"}, .window = {0, 0, 200, 100}};
    const auto flaws = [&rules](const std::vector<Ui::Written>& texts) { return flawsOfTexts(texts, rules); };
    const Rect left{0, 0, 100, 10};
    const Rect right{100, 0, 100, 10};
    const Rect across{90, 9, 100, 10};
    CHECK_EQ(flaws({{"Play++ Night Song 1.5x", left, true, left}, {"Ctrl+Enter KOOL", right, false, right}}),
             "");
    CHECK_EQ(flaws({{"Play++", left, true, left}}), "\nCut: Play++");
    CHECK_EQ(flaws({{"Play++", left, false, across}}), "\nCut: Play++");
    CHECK_EQ(flaws({{"1", left, false, left}, {"2", across, false, across}}), "\nOverlap: 1 | 2");
    CHECK_EQ(flaws({{"Play++ {1}"}}), "\nUnfilled slot: Play++ {1}");
    CHECK_EQ(flaws({{"Play++ Song"}}), "\nNot from the catalogue, at \"Song\": Play++ Song");
}

}  // namespace koolkey::test
