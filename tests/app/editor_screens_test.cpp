#include "app/rig/edit_rig.h"
#include "app/rig/text_check.h"
#include "archive/zip.h"
#include "base/text.h"
#include "support/system.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("editor: digits toggle notes, and one that stays down while the cursor moves makes a hold") {
    EditRig game;
    game.press(Key::Digit2)
        .press(Key::Digit1)
        .press(Key::Up)
        .hold(Key::Digit4)
        .press(Key::Up)
        .turnWheel(-1)
        .release(Key::Digit4);
    CHECK_EQ(game.notes(), "500/0 625-875/3 1000/2 ");
    game.press(Action::Undo);
    CHECK_EQ(game.notes(), "500/0 1000/2 ");
    game.press(Action::Redo).press(Key::Home).press(Key::Left).press(Key::Up);
    CHECK_CONTAINS(game.screen(), "1/3|");
    CHECK_CONTAINS(game.screen(), "0:00.167|");
    CHECK_CONTAINS(game.press(Key::End).screen(), "0:34.000|");
    CHECK_EQ(readAll(game.original), game.song.text());
    CHECK(game.game().ui.hints() <= 6);
    CHECK_EQ(game.warnings(), "");
}

TEST("editor: the mouse places, holds, deletes, selects, moves and seeks") {
    EditRig game;
    game.clickAt(game.at(0, 510))
        .drag(game.at(3, 500), game.at(3, 880))
        .clickAt(game.at(2, 1000), Key::MouseRight);
    CHECK_EQ(game.notes(), "500/0 500/1 500-875/3 ");
    game.drag(game.at(3, 875), game.at(3, 750)).drag(game.at(-1, 300), game.at(1, 600));
    CHECK_CONTAINS(game.screen(), "2 NOTES SELECTED");
    game.drag(game.at(0, 500), game.at(1, 750));
    CHECK_EQ(game.notes(), "500-750/3 750/1 750/2 ");
    game.click("Undo").drag(game.at(-1, 300), game.at(-1, 600)).click("Mirror");
    CHECK_EQ(game.notes(), "500-750/0 500/2 500/3 ");
    CHECK_CONTAINS(game.clickAt({381, 167}).screen(), "0:17.000|");
}

TEST("editor: a selection by keys is cut, pasted at the cursor, mirrored, moved and deleted") {
    EditRig game;
    game.press(Action::MarkPageUp).press(Action::Cut).press(Key::Home).press(Action::Paste);
    CHECK_EQ(game.notes({0, 2000}), "0/1 500/2 1000/3 2000/0 ");
    game.press(Action::WordRight)
        .press(Action::MirrorNotes)
        .press(Action::MoveLater)
        .press(Action::WordRight);
    CHECK_EQ(game.notes({0, 2000}), "125/3 625/2 1125/1 2000/0 ");
    game.press(Action::Copy).press(Action::SelectAll).press(Action::Remove).press(Action::Save);
    CHECK_CONTAINS(game.screen(), "A map needs a note");
    game.press(Action::Paste);
    CHECK_EQ(game.notes(), "0/3 500/2 1000/1 ");
}

TEST("editor: the music plays at a rate, and notes that are played in are snapped and undone together") {
    EditRig game;
    game.press(Action::RateDown)
        .press(Action::RateDown)
        .press(Action::Metronome)
        .press(Key::Space)
        .wait(1000)
        .press(Key::Space);
    CHECK_CONTAINS(game.screen(), "0:01.375|");
    game.press(Action::RateUp).press(Action::RateUp).press(Key::Home).press(Action::Record);
    game.playUntil(1200, {{230, 0, true}, {320, 0, false}, {640, 3, true}, {980, 3, false}})
        .press(Key::Escape);
    CHECK_EQ(game.notes(), "250/0 500/1 625-1000/3 1000/2 ");
    game.press(Action::Undo);
    CHECK_EQ(game.saved(), game.song.text());
}

TEST("editor: the timing form changes, taps and shifts the tempo, and adds and removes a point") {
    EditRig game;
    game.click("Timing")
        .press(Key::Enter)
        .type("240")
        .press(Key::Enter)
        .press(Key::Down, 3)
        .press(Key::Right, 3)
        .press(Key::Escape);
    CHECK_EQ(game.notes({0, 600}), "253/1 503/2 ");
    game.press(Action::Timing).click("Add a point");
    CHECK_CONTAINS(game.screen(), "2 of 2");
    game.click("Tap the beat");
    for (int tap = 0; tap < 6; ++tap) {
        const Instant next = game.machine().now() + 600;
        game.press(Key::Enter).wait(next - game.machine().now());
    }
    game.click("Use the tapped BPM").click("Play the music").press(Key::Escape);
    CHECK_NEAR(60'000 / parseOsu(game.saved())->tempos.at(1).beatMs, 100, 3);
    game.press(Action::Timing).click("Remove this point").press(Key::Escape);
    CHECK_EQ(game.notes({0, 600}), "253/1 503/2 ");
}

TEST("editor: names, the preview point and a background are set, and the set is saved as a .osz") {
    EditRig game;
    writeAll(game.scratch / "Mine.PNG", pngOf(Image({4, 4}, kWhite)));
    game.click("Details")
        .click("Title")
        .type("새 노래")
        .press(Key::Enter)
        .click("Difficulty name")
        .type("Mine")
        .click("Done");
    game.click("Preview point").click("Background");
    CHECK(game.machine().askedFor == Picking::Picture);
    game.drop(game.scratch / "Mine.PNG").press(Key::Escape);
    const ChartInfo info = parseOsu(game.saved())->info;
    CHECK(info.title == "새 노래" && info.version == "Mine" && info.previewTime == 500);
    CHECK_EQ(readAll(game.copies().front().parent_path() / info.backgroundFile),
             readAll(game.scratch / "Mine.PNG"));

    game.click("File").click("Save the set as .osz").machine().events.savePath = game.scratch / "out.osz";
    CHECK_CONTAINS(game.wait(50).screen(), "out.osz is saved.");
    CHECK_EQ(listZip(*viewBytes(readAll(game.scratch / "out.osz")))->size(), 3);
}

TEST("editor: Enter tests the unsaved notes from the cursor, and comes back there") {
    EditRig game;
    game.press(Key::PageUp, 2).press(Key::Digit4).press(Key::Enter);
    CHECK_EQ(game.title(), "Testing Band - Song [Own]");
    game.playToScreen("Editing", {{4000, 0, true}, {4000, 3, true}, {4050, 0, false}, {4050, 3, false}});
    CHECK_CONTAINS(game.screen(), "Your test: 100.00%");
    CHECK_CONTAINS(game.screen(), "0:04.000|");
    CHECK(game.copies().empty() && game.savedPlays().empty());
}

TEST("editor: a selection is filled from the music, again differently, and made easier and harder") {
    EditRig game(true);
    const auto count = [&] { return parseOsu(game.saved())->noteCount(); };
    game.press(Key::PageUp).click("Fill 8 bars");
    const std::string first = game.notes({0, 20'000});
    CHECK(first.starts_with("500/1 1000/2 1500/3 2000"));
    for (const EditNote& note : notesOfChart(*parseOsu(game.saved()))) CHECK_EQ(note.start % 250, 0);
    game.press(Action::Fill);
    CHECK(game.notes({0, 20'000}) != first);
    game.press(Action::Undo);
    CHECK_EQ(game.notes({0, 20'000}), first);

    game.press(Action::SelectAll)
        .press(Action::FillOptions)
        .press(Key::Left, 5)
        .click("Fill now")
        .press(Key::Escape);
    const int gentle = count();
    CHECK(gentle > 20 && gentle < std::ranges::count(first, '/'));
    const double rating = findPatterns(*parseOsu(game.saved())).rating;
    CHECK_CONTAINS(game.screen(), formatFixed(rating, 1) + "|RATING|");
    game.press(Action::Harder);
    CHECK(findPatterns(*parseOsu(game.saved())).rating > rating);
    const int harder = count();
    game.click("Easier");
    CHECK(harder > gentle && count() < harder);
}

TEST("editor: a problem is a click away, a note snaps to its sound, and a bar is copied to its repeats") {
    EditRig game(true);
    CHECK_CONTAINS(game.screen(), "No problems");
    game.press(Key::Up, 2)
        .press(Key::Right, 2)
        .press(Key::Up)
        .press(Key::Up)
        .press(Key::Digit1)
        .press(Key::End);
    game.click("1 problem").click("A note is on no sound");
    CHECK_CONTAINS(game.screen(), "0:00.875|");
    game.press(Action::MoveEarlier).click("Snap to sound");
    CHECK_EQ(game.notes(), "500/1 750/0 1000/2 ");
    CHECK_CONTAINS(game.screen(), "No problems");

    game.press(Key::Home)
        .press(Key::PageUp)
        .press(Action::MarkPageUp)
        .click("Copy to repeats")
        .press(Key::Down, 3);
    const Chart before = *parseOsu(readAll(game.copies().front()));
    game.press(Key::Enter);
    CHECK_CONTAINS(game.screen(), "Copied to 1 place.");
    CHECK_EQ(parseOsu(game.saved())->noteCount(), before.noteCount() + 4);
}

TEST("editor: confirming a BPM that is shown rounded changes nothing") {
    EditRig game;
    game.press(Action::Timing).press(Key::Enter).type("173.3333").press(Key::Enter).press(Key::Escape);
    const std::string before = game.saved();
    game.press(Action::Timing).press(Key::Enter).press(Key::Enter).press(Key::Escape);
    CHECK_EQ(game.saved(), before);
}

TEST("editor: its texts fit in a language that is longer") {
    Rig game;
    game.windowSize = {800, 600};
    const std::filesystem::path map = game.addMap({.version = "Easy", .gapMs = 111});
    speak(game);
    game.start({utf8(map), "--edit"}).press(Action::SelectAll).press(Key::Digit1);
    TextRules rules = textRulesOf(game);
    rules.ownWords.emplace_back("bg.png");
    CHECK_EQ(flawsOfScreen(game, rules), "");
    for (const Action popup : {Action::Timing, Action::SongDetails, Action::FillOptions, Action::Problems,
                               Action::Options, Action::Record, Action::Back}) {
        CHECK_EQ(flawsOfScreen(game.press(popup), rules), "");
        game.press(Key::Escape);
    }
}

TEST(
    "editor: it opens from a map's menu, as a new difficulty, and from practice and the results at their "
    "moment") {
    const MapSketch song{.notes = 40};
    Rig game;
    game.startWith(song).press(Action::Options).click("Edit the map");
    CHECK_CONTAINS(game.screen(), "|40 notes|");
    game.press(Key::Escape).press(Action::Practice).press(Key::Enter).playUntil(3000).press(Action::Edit);
    CHECK_CONTAINS(game.screen(), "|0:03.000|");
    game.press(Key::Escape).press(Key::Enter).playToScreen("Results", edgesFor(song)).press(Key::Right, 3);
    CHECK_CONTAINS(game.click("Edit here").screen(), "|0:02.500|");

    game.press(Key::Escape).press(Action::Options).click("New difficulty");
    CHECK_EQ(game.title(), "Editing Band - Song [New]");
    game.press(Key::Digit1)
        .press(Action::Save)
        .press(Key::Escape)
        .press(Action::Options)
        .click("Save the set as .osz");
    CHECK_EQ(game.machine().suggestedName, "Band - Song.osz");
}
