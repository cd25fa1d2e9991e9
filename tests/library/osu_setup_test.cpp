#include "library/games/osu_setup.h"

#include "lazer_sketch.h"
#include "support/harness.h"
#include "support/standard_files.h"

namespace koolkey::test {
namespace {

std::string keysOfSetup(const OsuSetup& setup) {
    std::string names;
    for (const OsuKey& key : setup.keys.value_or(PerLane<OsuKey>{})) names += chordText({key.place}) + ' ';
    return setup.keys ? names : "none";
}

}  // namespace

TEST("osu! setup: stable's chosen layout is taken whole or not at all") {
    const auto keysWith = [](const std::string& layouts, const std::string& chosen) {
        return keysOfSetup(
            parseStableSetup("ManiaLayouts4K = " + layouts + "\r\nManiaLayoutSelected4K = " + chosen));
    };
    CHECK_EQ(keysWith("Z X OemPeriod OemQuestion", ""), "Z X Period Slash ");
    CHECK_EQ(keysWith("\"Q W O P\"", "0"), "Q W O P ");
    CHECK_EQ(keysWith("A S K L|d1  LeftShift NumPad7 Space", "1"), "1 LeftShift Num7 Space ");
    for (const char* chosen : {"-1", "1"}) CHECK_EQ(keysWith("A S K L", chosen), "D F J K ");
    CHECK_EQ(keysOfSetup(parseStableSetup("ManiaLayouts7K = S D F Space J K L")), "D F J K ");
    for (const char* unusable : {"A S K", "A S K L P", "A A K L", "A S K Escape", "A S K Banana"})
        CHECK_EQ(keysWith(unusable, "0"), "none");
}

TEST("osu! setup: stable's scroll speed is taken only if it is a fixed one") {
    CHECK(parseStableSetup("ManiaSpeed = 24\nManiaSpeedBPMScale = 0").scrollSpeed == 24);
    for (const char* text :
         {"ManiaSpeed = 24\nManiaSpeedBPMScale = 1", "ManiaSpeed = 41", "ManiaSpeed = x", ""})
        CHECK(!parseStableSetup(text).scrollSpeed);
}

TEST("osu! setup: stable's skin is one of its Skins folder, and gives the direction") {
    const ScratchFolder osu;
    writeAll(osu / "Skins/노트 #1/Skin.ini", "[Mania]\nKeys: 7\n[Mania]\nKeys: 4\nUpsideDown: 1\n");
    writeAll(osu / "Elsewhere/skin.ini", "");
    const FoundGame game{.settingsFile = osu / "osu!.me.cfg"};
    CHECK(!readOsuSetup(game, standardFiles()));
    const auto setupWith = [&](const std::string& skin) {
        writeAll(game.settingsFile, "\xEF\xBB\xBFSkin = " + skin + "\r\n");
        return *readOsuSetup(game, standardFiles());
    };
    const OsuSetup setup = setupWith("노트 #1");
    CHECK(pathFromUtf8(setup.skin) == osu / "Skins/노트 #1");
    CHECK(setup.upscroll == true);
    for (const char* skin : {"Default", "../Elsewhere", ""})
        CHECK(setupWith(skin).skin.empty() && setupWith(skin).upscroll == false);
}

TEST("osu! setup: lazer's comes from its database and game.ini, and a database without it gives nothing") {
    const ScratchFolder folder;
    LazerSketch lazer = variedLazer();
    lazer.writeTo(folder.path());
    const FoundGame game{.lazerStores = {LazerStore::at(folder.path(), standardFiles())}};
    CHECK(*readOsuSetup(game, standardFiles()) == OsuSetup{});

    lazer.addTables = [](RealmWriter& out) {
        out.table(
            "KeyBinding", 8,
            {out.texts("RulesetName", {"osu", "mania", "mania", "mania", "mania", "mania", "mania", "mania"}),
             out.integers("Variant", {4, 5, 4, 4, 4, 4, 4, 4}, true),
             out.integers("Action", {10, 10, 13, 13, 10, 10, 11, 12}),
             out.texts("KeyCombination", {"83", "84", "264", "85", "0", "108", "51", "124"})});
        out.table("RulesetSetting", 3,
                  {out.texts("RulesetName", {"osu", "mania", "mania"}),
                   out.texts("Key", {"ScrollSpeed", "ScrollSpeed", "ScrollDirection"}),
                   out.texts("Value", {"3", "27.5", "Up"})});
    };
    lazer.commit = 2;
    lazer.writeTo(folder.path());
    // In the database, the first parts of an id have their lowest byte first.
    std::string database = readAll(folder / "client.realm");
    database[database.find(std::string(16, '\xAB'))] = '\x01';
    writeAll(folder / "client.realm", database);
    writeAll(folder / "game.ini", "Skin = ABABAB01-abab-abab-abab-abababababab\n");
    const OsuSetup setup = *readOsuSetup(game, standardFiles());
    CHECK_EQ(keysOfSetup(setup), "Z Space Semicolon RightShift ");
    CHECK(setup.scrollSpeed == 27.5 && setup.upscroll == true);
    CHECK_EQ(setup.skinName, "Circles");
}

}  // namespace koolkey::test
