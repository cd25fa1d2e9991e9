#include "app/rig/edit_rig.h"
#include "base/text.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("editor: unsaved work is kept within seconds, and offered again after a kill") {
    EditRig game;
    game.press(Key::Digit1).wait(3300);
    // Nothing more reaches the disk.
    game.files.before = [](FileOp op, const std::filesystem::path&) {
        return op == FileOp::Move || op == FileOp::Remove ? Error{Message::verbatim("Killed.")} : Status();
    };
    game.press(Key::Digit4);
    game.game().screens.quitAnyway();
    game.close();
    game.files.before = [](FileOp, const std::filesystem::path&) { return Status(); };
    CHECK_CONTAINS(game.start().screen(), "Your changes to Band - Song [Own] were not saved");
    game.click("Not now").close().start({utf8(game.original), "--edit"}).click("Go on editing");
    CHECK_EQ(game.notes(), "500/0 500/1 1000/2 ");
    CHECK(!game.close().start().shows("unsaved"));
}

TEST("editor: leaving asks about unsaved work, and closing the window keeps it") {
    EditRig game;
    game.press(Key::Digit1)
        .close()
        .start()
        .click("Go on editing")
        .press(Key::Escape)
        .click("Throw them away");
    CHECK(game.title().empty() && Folder::onDisk(standardFiles(), game.dataFile("songs")).files().empty());
    game.close()
        .start({utf8(game.original), "--edit"})
        .press(Key::Digit4)
        .press(Key::Escape)
        .click("Save and leave");
    CHECK(game.title().empty());
    CHECK(game.app().library.songs()->find(game.app().selection.map())->map->taps == 9);
}

TEST("editor: a save on a slow disk is not lost to a test or a later edit, and drafts go on after it") {
    EditRig game;
    game.held = {Priority::Save};
    game.press(Key::Digit1).wait(3300).press(Key::Digit3).press(Action::Save).press(Key::Digit4);
    game.press(Key::Enter).press(Key::Escape).held.clear();
    game.wait(50);
    REQUIRE(game.copies().size() == 1);
    CHECK_EQ(parseOsu(readAll(game.copies().front()))->noteCount(), 10);
    const auto drafted = [&] { return parseOsu(listDrafts(game.environment.data).at(0).text)->noteCount(); };
    CHECK_EQ(drafted(), 11);
    game.press(Key::Up).press(Key::Digit1).wait(3300);
    CHECK_EQ(drafted(), 12);
}

TEST("editor: each piece of unsaved work is offered, even one that another copy of the game threw away") {
    EditRig game;
    game.press(Key::Digit1).wait(3300);
    const EditDraft draft = listDrafts(game.environment.data).at(0);
    discardDraft(game.environment.data, draft.name, draft.target);
    game.close();
    writeAll(game.dataFile("editor/unsaved/other.dat"),
             EditDraft{{"edited/Other"}, MapSketch{.version = "Other"}.text()}.encode());
    const std::string first = game.start().screen();
    const std::string both = first + game.click("Not now").screen();
    CHECK_CONTAINS(both, "[Own] were not saved");
    CHECK_CONTAINS(both, "[Other] were not saved");
    CHECK(game.click("Not now").title().empty());
}

TEST("editor: a map that is dropped on it waits, and says so") {
    EditRig game;
    writeAll(game.scratch / "more/b.osu", MapSketch{.version = "Next"}.text());
    CHECK_CONTAINS(game.press(Key::Digit1).drop(game.scratch / "more/b.osu").screen(), "It will open when");
    CHECK_EQ(game.notes(), "500/0 500/1 1000/2 ");
}

TEST("editor: a copy is marked in the list, and can be deleted without its original") {
    EditRig game;
    game.press(Key::Digit1).press(Action::Save);
    CHECK_CONTAINS(game.press(Key::Escape).wait(100).screen(), "MY EDIT");
    game.press(Action::Options).click("Delete").click("Recycle Bin").wait(1000);
    CHECK(Folder::onDisk(standardFiles(), game.dataFile("songs")).files().empty() && !game.shows("MY EDIT"));
    CHECK_EQ(readAll(game.original), game.song.text());
}

TEST("editor: one difficulty is deleted, and the last takes the copied music along") {
    EditRig game;
    const std::string first = game.press(Key::Digit1).title();
    game.press(Action::Save).press(Key::Escape).wait(100).press(Action::Options).click("New difficulty");
    const auto remove = [&] {
        game.click("File").click("Delete this difficulty").click("Recycle Bin").wait(100);
        CHECK(game.title().empty() && listDrafts(game.environment.data).empty());
    };
    game.press(Key::Digit1).press(Action::Save).press(Key::Digit2).wait(3300);
    CHECK_EQ(game.copies().size(), 2);
    remove();
    REQUIRE(game.copies().size() == 1);
    const std::string left = utf8(game.copies().front());
    CHECK_EQ(game.close().start({left, "--edit"}).wait(0).title(), first);
    game.press(Key::Digit4).wait(3300);
    remove();
    CHECK(Folder::onDisk(standardFiles(), game.dataFile("songs")).files().empty());
}

TEST("editor: a file that has changed is not overwritten unasked, and an earlier save can be had back") {
    EditRig game;
    const std::string theirs = game.saved() + "// Theirs\n";
    writeAll(game.copies().front(), theirs);
    game.press(Key::Digit1);
    CHECK_EQ(game.saved(), theirs);
    game.click("Save mine");
    CHECK_EQ(game.notes(), "500/0 500/1 1000/2 ");
    game.click("File").click("Go back to an earlier save").click("1 save ago");
    CHECK_EQ(game.saved(), theirs);
}

TEST("editor: the key that saves also answers the question on leaving") {
    EditRig game;
    const std::string before = game.saved();
    CHECK_CONTAINS(game.press(Key::Digit1).press(Action::Back).screen(), "You have unsaved changes");
    CHECK(!containsText(game.press(Action::Save).title(), "Editing"));
    CHECK(readAll(game.copies().front()) != before);
}

TEST("editor: another format says first what a copy cannot keep") {
    Rig game;
    writeAll(game.scratch / "song/a.sm",
             "#TITLE:Steps;#BPMS:0=120;#NOTES:dance-single::Hard:9::\n1000\n0M00\n00M0\n0001\n;");
    CHECK_CONTAINS(game.start({utf8(game.scratch / "song/a.sm"), "--edit"}).screen(),
                   "Its 2 mines cannot be kept.");
    CHECK_CONTAINS(game.click("Edit the copy").screen(), "|2 notes|");
}

TEST("editor: scores follow the player's own map through an edit that leaves its notes") {
    EditRig game;
    game.saved();
    game.press(Key::Escape).press(Key::Enter).playToScreen("Results", edgesFor(game.song)).press(Key::Escape);
    game.press(Action::Edit).press(Action::SongDetails).click("Preview point").press(Key::Escape);
    const MapKey edited = mapKeyOf(game.saved());
    game.press(Key::Escape);
    CHECK(edited != mapKeyOf(game.song.text()) && game.app().selection.map() == edited);
    CHECK_EQ(game.app().history.plays()->of(edited).size(), 1);
}

TEST("editor: damaged unsaved work is set aside with one warning, and that of a newer Koolkey is left") {
    EditRig game;
    game.close();
    const std::string whole = EditDraft{{"edited/Other"}, MapSketch{}.text()}.encode();
    const std::string cut = whole.substr(0, whole.size() - 9);
    const std::string newer = StoredFormat::finish(
        StoredFormat{EditDraft::kFormat.signature, EditDraft::kFormat.version + 1}.begin());
    writeAll(game.dataFile("editor/unsaved/cut.dat"), cut);
    writeAll(game.dataFile("editor/unsaved/newer.dat"), newer);
    CHECK_CONTAINS(game.start().wait(50).screen(), "was set aside as cut.dat.damaged-1");
    CHECK_EQ(readAll(game.dataFile("editor/unsaved/cut.dat.damaged-1")), cut);
    CHECK(!game.close().start().wait(50).shows("set aside"));
    CHECK_EQ(readAll(game.dataFile("editor/unsaved/newer.dat")), newer);
}

TEST("editor: saving a .osz shows its progress, can be cancelled, and comes back to the editor") {
    EditRig game;
    const std::string editing = game.press(Key::Digit1).title();
    game.click("File").click("Save the set as .osz").machine().events.savePath = game.scratch / "out.osz";
    // The first job lists the maps, and the one that packs them is held.
    game.files.before = [&](FileOp, const std::filesystem::path&) {
        game.held = {Priority::Interactive};
        return Status();
    };
    CHECK_CONTAINS(game.wait(50).screen(), "Packing the maps and their music");
    game.files.before = nullptr;
    game.press(Key::Escape).held.clear();
    CHECK_CONTAINS(game.wait(50).screen(), "Stopped. Nothing was saved.");
    CHECK_EQ(game.title(), editing);
    CHECK(!std::filesystem::exists(game.scratch / "out.osz"));
}
