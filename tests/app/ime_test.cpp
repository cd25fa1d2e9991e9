#include "app/rig/select_steps.h"

namespace koolkey::test {
namespace {

// The song that comes first and is selected is none of those that the tests look for.
Rig& startWithThreeScripts(Rig& game) {
    for (const char* title : {"봄날", "사랑", "사과", "さくら", "桜"}) game.addMap({.title = title});
    game.windowSize = {1100, 720};
    return game.startWith({.title = "Ant"});
}

Rig& askForCollectionName(Rig& game) {
    return game.press(kMenuChord).click("Collections (whole song)").click("ew collection");
}

bool isUnderlinedBeforeCaret(Rig& game) {
    const Rect caret = game.machine().caret;
    return game.machine().presented.row(caret.centerY() + 10)[caret.x - 6] == kText.argb;
}

TEST("ime: an unfinished syllable is shown underlined, and is searched for as it is typed") {
    Rig game;
    startWithThreeScripts(game).compose("ㅅ").compose("사");
    CHECK(game.shows("|사|") && game.shows("2 maps") && !game.shows("Type to search"));
    CHECK(isUnderlinedBeforeCaret(game));
    game.compose("살").compose("라", "사").compose("랑");
    CHECK_EQ(listedTitles(game), "사랑|");
    CHECK(game.compose("라").compose("ㄹ").compose("").shows("|사|"));
    CHECK(game.shows("2 maps") && !isUnderlinedBeforeCaret(game));
}

TEST("ime: the unfinished text stands at the caret, and a composition that just ends leaves nothing") {
    Rig game;
    startWithThreeScripts(game).type("ab").press({.key = Key::Left, .ctrl = true}).press(Key::Right);
    CHECK(game.compose("가").shows("|a가b|"));
    game.machine().ime.drop();
    CHECK(game.wait(1).shows("|ab|"));
}

TEST("ime: with a Korean IME, Enter finishes the syllable and plays what the list shows") {
    Rig game;
    startWithThreeScripts(game).compose("ㅂ").compose("보").compose("봄");
    game.machine().ime.betweenMessages = [&] { CHECK(game.wait(1).shows("|봄|")); };
    CHECK_CONTAINS(game.press(Key::Enter).wait(100).title(), "봄날");
}

TEST("ime: with a Japanese IME, the list follows the conversion, one Enter confirms it and the next plays") {
    Rig game;
    startWithThreeScripts(game).machine().ime.korean = false;
    CHECK_EQ(listedTitles(game.compose("ｓ").compose("さ").compose("さｋ").compose("さく")), "さくら|");
    const int end = game.machine().caret.x;
    game.machine().ime.compose({"さく", 1});
    CHECK(game.wait(1).machine().caret.x < end);
    CHECK_EQ(listedTitles(game.compose("さくら").compose("桜").press(Key::Enter)), "桜|");
    CHECK(game.title().empty() && !isUnderlinedBeforeCaret(game));
    CHECK_CONTAINS(game.press(Key::Enter).wait(100).title(), "桜");
}

TEST("ime: a click, a lost focus, a menu and another screen each finish the syllable once") {
    Rig game;
    startWithThreeScripts(game).compose("가").clickAt({1, 1}).compose("나").loseFocus().regainFocus();
    CHECK(game.shows("|가나|") && !isUnderlinedBeforeCaret(game));
    CHECK(game.compose("다").press(kShowChord).press(Key::Escape).shows("|가나다|"));
    CHECK(game.compose("라").press(Key::F1).press(Key::Escape).shows("|가나다라|"));
    CHECK(!game.machine().ime.composing() && !isUnderlinedBeforeCaret(game));
    CHECK(game.compose("마").press(Key::Escape).clickAt({1, 1}).shows("Type to search"));
    CHECK(game.compose("바").click("×").shows("Type to search"));
}

TEST(
    "ime: a collection's name takes the syllable in place of the suggestion, with the candidates beside it") {
    Rig game;
    const Rect inSearch = startWithThreeScripts(game).machine().caret;
    CHECK(inSearch.overlaps(game.placeOf("Type to search").inset(-10, 0)));
    askForCollectionName(game).compose("연").compose("습", "연");
    CHECK(game.shows("|연습|") && !game.shows("Collection 1") && game.shows("Type to search"));
    CHECK(game.machine().caret.overlaps(game.placeOf("연습").inset(-4, 0)) && isUnderlinedBeforeCaret(game));
    game.press(Key::Enter);
    CHECK(game.machine().caret == inSearch && game.shows("Type to search"));
    CHECK(game.press(kShowChord).shows("|연습|"));
}

}  // namespace
}  // namespace koolkey::test
