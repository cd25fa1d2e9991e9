#include <atomic>

#include "app/rig/rig.h"
#include "library/zip_sketch.h"
#include "render/image_file.h"
#include "store/shelves.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr koolkey::Chord kMenuChord{.key = Key::F10, .shift = true};
constexpr koolkey::Chord kShowChord{.key = Key::L, .ctrl = true};
constexpr koolkey::Chord kGroupChord{.key = Key::G, .ctrl = true};

// Picks an item of the open menu by its place, with the keyboard.
Rig& pickItem(Rig& game, int place) {
    return game.press(Key::Home).press(Key::Down, place).press(Key::Enter);
}

Rig& rightClick(Rig& game, std::string_view text) {
    const Rect area = game.wait(400).placeOf(text);
    return game.clickAt({area.x + 2, area.y + area.height / 2}, Key::MouseRight);
}

void savePlayOf(Rig& game, const MapSketch& map, std::int64_t date, int misses,
                const std::vector<LaneEdge>& edges = {}) {
    Warnings warnings;
    const Replay play{
        {.map = mapKeyOf(map.text()), .playedAt = date, .score = {.counts = {100 - misses, 0, 0, 0, misses}}},
        edges};
    REQUIRE(ScoreStore(game.surroundings.data).add(play)(warnings));
}

// The titles of the rows of the sketched songs, from the top.
std::string listedTitles(Rig& game) {
    std::string titles;
    const std::string screen = game.wait(400).screen();
    for (std::size_t end = screen.find("|Band  ·  "); end != std::string::npos;
         end = screen.find("|Band  ·  ", end + 1)) {
        const std::size_t start = screen.rfind('|', end - 1);
        titles += screen.substr(start + 1, end - start);
    }
    return titles;
}

// Ant has an SS, Bee two later plays that are Bs, and Cat none.
void startWithThreePlayedSongs(Rig& game) {
    const MapSketch ant{.title = "Ant"};
    const MapSketch bee{.title = "Bee", .notes = 300, .gapMs = 60};
    for (const MapSketch& map : {ant, bee, MapSketch{.title = "Cat"}}) game.addMap(map);
    savePlayOf(game, ant, 1000, 0);
    savePlayOf(game, bee, 2000, 15);
    savePlayOf(game, bee, 3000, 18);
    game.start().type(L"band").waitFor([&] { return game.shows("|B|Bee|"); });
}

}  // namespace

TEST("library: rows show the best grade, and a menu sorts by plays and grades") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_CONTAINS(game.screen(), "|SS|Ant|");
    CHECK_EQ(listedTitles(pickItem(game.press(Key::Tab), 7)), "Bee|Ant|Cat|");
    CHECK_EQ(listedTitles(game.click("Sort: Last played").click("Grade")), "Ant|Bee|Cat|");
    CHECK_EQ(listedTitles(game.click("Sort: Grade").click("Play count")), "Bee|Ant|Cat|");
    CHECK(game.close().savedSettings().sortOrder == SongOrder::PlayCount);
}

TEST("library: played, unplayed and grade are filters, typed or chosen, and a new play counts at once") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_EQ(listedTitles(game.type(L" played=yes")), "Ant|Bee|");
    CHECK_EQ(listedTitles(game.type(L"\x7F"
                                    L"grade<a")),
             "Bee|");
    CHECK_EQ(listedTitles(pickItem(game.type(L"\x7F").press(kShowChord), 4)), "Ant|");
    CHECK_EQ(listedTitles(game.click("Grade S or better").click("Not played yet")), "Cat|");
    CHECK_EQ(listedTitles(game.press(Key::Enter).playToScreen("Results").press(Key::Enter)), "");
    CHECK_CONTAINS(game.type(L"colour>3").screen(), "There is no filter \"colour\".");
    CHECK_CONTAINS(game.type(L"\x7F"
                             L"grade=x")
                       .screen(),
                   "grade takes SS, S, A, B, C or D.");
}

TEST("library: songs are grouped by grade, difficulty, source and pack, and one group is open") {
    Rig game;
    writeAll(game.dataFile("songs/Summer Pack/Step/a.sm"),
             "#TITLE:Step;#BPMS:0=120;#NOTES:dance-single::Easy:1::\n1000\n0100\n;");
    startWithThreePlayedSongs(game);
    CHECK_EQ(listedTitles(pickItem(game.press(kGroupChord), 5)), "Ant|");
    CHECK_CONTAINS(game.screen(), "1 map|Grade SS|1 map|Grade B|1 map|No grade yet|");
    CHECK_EQ(listedTitles(game.press({.key = Key::PageDown, .ctrl = true})), "Bee|");
    CHECK_EQ(listedTitles(game.click("No grade yet")), "Cat|");
    CHECK_EQ(listedTitles(game.press(Key::Up)), "Bee|");
    CHECK_CONTAINS(game.click("By grade").click("By difficulty").screen(), "2 maps|Under 1 star|");
    CHECK_CONTAINS(game.press(Key::Escape).click("By difficulty").click("By source").wait(400).screen(),
                   "4 maps|Imported|");
    CHECK_CONTAINS(game.screen(), "|Koolkey|");
    CHECK_CONTAINS(game.click("By source").click("By pack").press(Key::Home).wait(400).screen(),
                   "1 map|Summer Pack  ·  StepMania|");
}

TEST("collections: the keyboard alone makes, fills, renames, empties and deletes one") {
    Rig game;
    startWithThreePlayedSongs(game);
    pickItem(pickItem(game.press(kMenuChord), 4), 0).type(L"Warm-up").press(Key::Enter);
    pickItem(pickItem(game.press(Key::Down).press(Key::Menu), 4), 0);
    CHECK_EQ(listedTitles(pickItem(game.press(kShowChord), 11)), "Ant|Bee|");
    pickItem(pickItem(pickItem(game.press(kShowChord), 10), 1), 0)
        .press(Key::End)
        .type(L"s")
        .press(Key::Enter);
    CHECK_EQ(listedTitles(pickItem(pickItem(game.press(kMenuChord), 4), 0)), "Ant|");
    CHECK_CONTAINS(game.screen(), "|Warm-ups|");
    pickItem(pickItem(pickItem(pickItem(game.press(kShowChord), 10), 1), 1), 1);
    CHECK_EQ(listedTitles(game), "Ant|Bee|Cat|");
    CHECK(decodeShelves(readAll(game.close().dataFile("collections.dat"))) == Shelves{});
}

TEST("collections: the mouse alone does the same, and no two have one name") {
    Rig game;
    startWithThreePlayedSongs(game);
    rightClick(game, "Cat").click("Collections of the song").click("New collection").click("Use this name");
    game.click("All songs")
        .click("Manage collections")
        .click("New collection")
        .type(L"collection 1")
        .click("Use this name");
    CHECK_CONTAINS(game.screen(), "You have a collection of that name.");
    CHECK_CONTAINS(game.click("Cancel").click("No groups").click("By collection").wait(400).screen(),
                   "1 map|Collection 1|2 maps|In no collection|");
    CHECK(!rightClick(game, "Cat")
               .click("Collections of the song")
               .click("Take out")
               .wait(3000)
               .shows("|Collection 1|"));
    game.click("All songs")
        .click("Manage collections")
        .click("Collection 1")
        .click("Rename")
        .click("Use this name");
    game.click("All songs")
        .click("Manage collections")
        .click("Collection 1")
        .click("Delete")
        .click("Delete it");
    CHECK(!game.click("All songs").shows("|Collection 1|"));
}

TEST(
    "collections: they and hidden maps are on the disk at once, reach a second copy, and follow a moved "
    "folder") {
    Rig game;
    startWithThreePlayedSongs(game);
    Rig second;
    second.surroundings.data = game.surroundings.data;
    second.start().type(L"band");
    rightClick(game, "Ant").click("Collections of the song").click("New collection").click("Use this name");
    rightClick(second, "Bee").click("Hide the song");
    game.waitFor([&] {
        const Result<std::string> bytes = readFile(game.dataFile("collections.dat"), kMegabyte);
        const std::optional<Shelves> saved = bytes ? decodeShelves(*bytes) : std::nullopt;
        return saved && saved->collections.size() == 1 && saved->hidden.size() == 1;
    });
    CHECK_EQ(listedTitles(game.wait(2500)), "Ant|Cat|");
    CHECK_CONTAINS(second.wait(2500).click("All songs").screen(), "1 map|Collection 1|");

    second.close().start();  // Its first run lets go of its files.
    game.close().start().type(L"nothing").wait(500);
    std::filesystem::create_directories(game.scratch / "game/maps");
    for (const std::string name : {"Ant", "Bee"}) {
        std::filesystem::copy(game.dataFile("songs/" + name), game.scratch / ("game/maps/Moved " + name));
        std::filesystem::remove(game.dataFile("songs/" + name + "/Easy.osu"));
    }
    CHECK_EQ(listedTitles(game.close().start().click("All songs").click("Collection 1")), "Ant|");
    CHECK_EQ(listedTitles(game.click("Collection 1").click("Hidden maps")), "Bee|");
}

TEST("library: a difficulty can be hidden and shown again, and the selection stays beside it") {
    Rig game;
    game.addMap({.title = "Bee", .version = "Hard", .notes = 300, .gapMs = 60});
    game.startWith({.title = "Bee"});
    pickItem(game.press(kMenuChord), 7);
    CHECK_CONTAINS(game.screen(), "Bee|Band|Hard|");
    CHECK_CONTAINS(game.type(L"bee").screen(), "1 map in 1 set");
    pickItem(pickItem(game.press(kShowChord), 9).press(kMenuChord), 7);
    CHECK_CONTAINS(game.press(Key::Escape).type(L"bee").screen(), "2 maps in 1 set");
}

TEST("library: only an imported set can be deleted, after asking, and its scores stay") {
    const MapSketch imported{.title = "Ant"};
    Rig game;
    writeAll(game.scratch / "Ant.osz", zipOf({{"map.osu", imported.text()}}));
    const std::filesystem::path folder =
        importArchive(game.surroundings.data, game.scratch / "Ant.osz")->folder;
    const std::filesystem::path byHand = game.addMap({.title = "Bee"});
    savePlayOf(game, imported, 1, 0);
    CHECK(!rightClick(game.start(), "Afterglow").shows("Show in Explorer"));
    CHECK(!rightClick(game.press(Key::Escape).type(L"band"), "Bee").shows("Delete"));
    CHECK(std::filesystem::equivalent(game.click("Show in Explorer").machine().shownInExplorer, byHand));

    CHECK_EQ(listedTitles(rightClick(game, "Ant").click("Delete").press(Key::Enter)), "Ant|Bee|");
    CHECK_EQ(listedTitles(pickItem(pickItem(game.press(kMenuChord), 7), 1)), "Bee|");
    game.waitFor(
        [&] { return game.shows("It is in the Recycle Bin") && !game.game().library.progress().scanning; });
    CHECK_EQ(listedTitles(game), "Bee|");
    CHECK(!std::filesystem::exists(folder) &&
          std::filesystem::exists(game.scratch / ("recycled " + utf8(folder.filename()))));
    CHECK_EQ(game.savedPlays().size(), 1);
}

TEST("library: the menu of a map plays and practises it") {
    Rig game;
    game.startWith({.title = "Bee"});
    CHECK_CONTAINS(pickItem(game.press(kMenuChord), 1).title(), "Choose a section: Band - Bee");
    CHECK_CONTAINS(rightClick(game.press(Key::Escape), "Afterglow").click("Play").title(), "Afterglow");
}

TEST("search: the caret is moved and text is marked and pasted, by keyboard and by mouse") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_EQ(
        listedTitles(game.type(L" ct").press({.key = Key::Left, .ctrl = true}).press(Key::Right).type(L"a")),
        "Cat|");
    CHECK_EQ(
        listedTitles(
            game.press(Key::Home).press({.key = Key::End, .shift = true}).press(Key::Delete).type(L"bee")),
        "Bee|");
    game.machine().copied = L"Band - Ant\r\n";
    CHECK_EQ(listedTitles(game.type(L"\x01\x16")), "Ant|");

    const Rect text = game.placeOf("Band - Ant");
    const int y = text.y + text.height / 2;
    CHECK_EQ(listedTitles(game.drag({text.right() + 9, y}, {text.x + text.width * 55 / 100, y}).type(L"\b")),
             "Ant|Bee|Cat|");
    game.machine().copied = L"cat";
    CHECK_EQ(listedTitles(rightClick(game.click("×"), "Type to search").click("Paste")), "Cat|");
}

TEST(
    "select: Shift+F2 goes back from each random pick, F3 and F4 set the scroll speed, and songs can be "
    "added") {
    Rig game;
    startWithThreePlayedSongs(game);
    const auto selected = [&] { return game.game().profile.settings().lastMap; };
    const MapKey first = (game.press(Key::Down), selected());
    const MapKey second = (game.press(Key::F2), selected());
    CHECK(second != first && (game.press(Key::F2), selected()) != second);
    CHECK((game.press({.key = Key::F2, .shift = true}), selected()) == second);
    CHECK((game.click("Shift+F2"), selected()) == first);
    CHECK_CONTAINS(game.press(Key::F4, 3).click("F3").screen(), "Scroll 17.0");
    CHECK(std::exchange(game.click("Add songs").machine().askedFor, std::nullopt) == Picking::Files);
    CHECK(game.press({.key = Key::O, .ctrl = true}).machine().askedFor == Picking::Files);
}

TEST("select: a setting picks the script of titles, and a row gets a thumbnail of its background") {
    const MapSketch song{.title = "Sakura", .moreMetadata = "TitleUnicode:桜"};
    Rig game;
    REQUIRE(savePng(Image({64, 36}, Color::rgb(0xF01020)), game.addMap(song).parent_path() / "bg.png"));
    const Rect row = game.start().type(L"k").wait(400).placeOf("桜");
    game.waitFor([&] {
        return (game.machine().presented->canvas().row(row.bottom())[row.x - 25] & 0xFFFFFF) == 0xF01020;
    });
    game.press(Key::F10).click("Display").click("Original titles").press(Key::Escape);
    CHECK(game.shows("Sakura") && !game.shows("桜"));
    CHECK_CONTAINS(game.type(L"ura").press(Key::Enter).title(), "Band - Sakura");
}

TEST(
    "library: grades come once the scores can be listed, and from another copy on coming back to the "
    "window") {
    const MapSketch ant{.title = "Ant"};
    const MapSketch bee{.title = "Bee"};
    std::atomic<bool> busy = true;
    std::atomic<bool> refused = false;
    Rig game;
    for (const MapSketch& map : {ant, bee}) game.addMap(map);
    savePlayOf(game, ant, 1, 0);
    Platform platform = game.surroundings.data.platform();
    platform.list = [&,
                     list = platform.list](const Platform::Path& folder) -> Result<std::vector<FolderEntry>> {
        if (!busy || folder.parent_path().filename() != "scores") return list(folder);
        refused = true;
        return Error{"Another program is using it."};
    };
    game.surroundings.data = {game.surroundings.data.root(), platform};
    game.start().waitFor([&] { return refused.load(); });
    busy = false;
    game.letTimePassUntil([&] { return game.shows("|SS|Ant|"); }).loseFocus();
    savePlayOf(game, bee, 2, 15);
    game.regainFocus().waitFor([&] { return game.shows("|B|Bee|"); });
}

TEST("library: a map whose scores cannot be listed is not called unplayed") {
    const MapSketch ant{.title = "Ant"};
    std::atomic<int> listings = 0;
    Rig game;
    game.addMap(ant);
    savePlayOf(game, ant, 1, 0);
    Platform platform = game.surroundings.data.platform();
    platform.list = [&,
                     list = platform.list](const Platform::Path& folder) -> Result<std::vector<FolderEntry>> {
        if (folder.parent_path().filename() == "scores") return Error{"Another program is using it."};
        if (folder.filename() == "scores") ++listings;
        return list(folder);
    };
    game.surroundings.data = {game.surroundings.data.root(), platform};
    // By then a listing has been taken in and tried again.
    game.start().type(L"band").letTimePassUntil([&] { return listings > 6; });
    CHECK(game.shows("|Ant|") && !game.shows("No scores yet."));
}

TEST("library: looking again at an unchanged song makes no new list") {
    Rig game;
    const auto before = game.startWith({}).game().library.songs();
    for (int looks = 0; looks < 20; ++looks, Sleep(5)) game.wait(2000);
    CHECK(game.game().library.songs() == before);
}

TEST("library: a frame shows a map's scores without a look at their folder") {
    const MapSketch played{.title = "Bee"};
    std::atomic<int> inFrames = 0;
    std::atomic<int> elsewhere = 0;
    Rig game;
    for (const MapSketch& map : {MapSketch{.title = "Ant"}, played, MapSketch{.title = "Cat"}})
        game.addMap(map);
    savePlayOf(game, played, 1, 0);
    Platform platform = game.surroundings.data.platform();
    platform.list = [&, list = platform.list,
                     frames = std::this_thread::get_id()](const Platform::Path& folder) {
        if (folder.parent_path().filename() == "scores")
            ++(std::this_thread::get_id() == frames ? inFrames : elsewhere);
        return list(folder);
    };
    game.surroundings.data = {game.surroundings.data.root(), platform};
    game.start().type(L"band").waitFor([&] { return game.shows("|SS|Bee|"); });
    for (const char* shown : {"|SS|100.00%|", "No scores yet."}) {
        CHECK_CONTAINS(game.press(Key::Right).screen(), shown);
        game.letTimePassUntil([&, before = elsewhere.load()] { return elsewhere > before + 3; });
    }
    CHECK_EQ(inFrames.load(), 0);
}

TEST("library: a click on a score plays its replay, and the scores follow the selected map's files") {
    const MapSketch map;
    Rig game;
    savePlayOf(game, map, 1, 50);
    savePlayOf(game, map, 2, 15, edgesFor(map));
    game.startWith(map).waitFor([&] { return game.shows("|85.00%|"); });
    CHECK_CONTAINS(game.click("0 combo").playToScreen("Results").title(), "100.00%");
    game.press(Key::Escape).wait(400);
    std::filesystem::remove(listAllPlays(game.surroundings.data, [] { return true; }).plays.at(1).file);
    CHECK_CONTAINS(game.letTimePassUntil([&] { return !game.shows("|85.00%|"); }).screen(), "|50.00%|");
    savePlayOf(game, map, 3, 0);
    game.letTimePassUntil([&] { return game.shows("|SS|Song|"); });
}

TEST(
    "library: while all plays are being listed, the selected set has its scores and no map is called "
    "unplayed") {
    const MapSketch easy{.title = "Ant"};
    const MapSketch hard{.title = "Ant", .version = "Hard", .notes = 300, .gapMs = 60};
    std::promise<void> mayList;
    Rig game;
    const std::filesystem::path folder = game.addMap(easy).parent_path();
    writeAll(folder / "hard.osu", hard.text());
    savePlayOf(game, hard, 1, 15);
    Platform platform = game.surroundings.data.platform();
    platform.list = [list = platform.list,
                     allowed = mayList.get_future().share()](const Platform::Path& listed) {
        if (listed.filename() == "scores") allowed.wait_for(std::chrono::minutes(2));
        return list(listed);
    };
    game.surroundings.data = {game.surroundings.data.root(), platform};
    game.start().type(L"band").letTimePassUntil([&] { return game.shows("|B|85.00%|Hard|"); });
    CHECK(!game.shows("No scores yet."));
    mayList.set_value();
    game.waitFor([&] { return game.shows("No scores yet."); });
}

TEST("library: frames that run late show one more row's names each, and never take one away") {
    Rig game;
    for (const char* title : {"Za", "Zb", "Zc", "Zd"}) game.addMap({.title = title});
    game.start().type(L"band").wait(400);
    // Each look at the clock finds it further on.
    int looks = 3;
    game.machine().afterWait = [&] { looks = 0; };
    game.machine().msSinceWait = [&] { return std::min(looks++, 3) * 10.0; };
    // At another size, all text is new.
    game.machine().news.width = 660;
    game.machine().news.height = 432;
    std::string counts;
    for (int frame = 0; frame < 5; ++frame) {
        const std::string screen = game.wait(1).screen();
        counts +=
            std::to_string(std::ranges::count_if(std::array{"Za", "Zb", "Zc", "Zd"}, [&](const char* title) {
                return screen.find(std::string(title) + "|Band  ·  ") != std::string::npos;
            }));
    }
    game.machine().afterWait = nullptr;
    game.machine().msSinceWait = nullptr;
    CHECK_EQ(counts, "12344");
}

TEST("library: another rate moves a map into the group of its stars and its grade") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_CONTAINS(pickItem(game.press(kGroupChord), 5).screen(), "|Grade SS|");
    CHECK(!game.press(Key::F6).shows("|Grade SS|"));
    const auto groups = [&] {
        std::string shown;
        for (int stars = 1; stars < 8; ++stars)
            shown += game.shows(std::to_string(stars) + " to ") ? '+' : '-';
        return shown;
    };
    pickItem(game.press(kGroupChord), 4).wait(400);
    const std::string before = groups();
    game.press(Key::F6, 15).wait(400);
    CHECK(groups() != before);
}

TEST("library: a notice leaves the offer to calibrate in view") {
    Rig game;
    game.start().press(Key::Escape);
    CHECK(game.placeOf("again to quit").bottom() + 10 < game.placeOf("New here?").y);
}
