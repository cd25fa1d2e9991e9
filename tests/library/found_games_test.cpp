#include "library/games/found_games.h"

#include "lazer_sketch.h"
#include "library/games/game_settings.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// Whatever lies in its folder "far" stands for the network.
struct MockComputer {
    ScratchFolder scratch;
    std::map<std::pair<RegistryRoot, std::string>, std::string> registry;

    std::string at(const std::string& name) const { return utf8(scratch / name); }
    void put(const std::string& name, const std::string& text = "") const { writeAll(scratch / name, text); }
    void makeFolders(std::initializer_list<const char*> names) const {
        for (const char* name : names) std::filesystem::create_directories(scratch / name);
    }

    std::vector<FoundGame> games() const {
        return findGames(
            {.roamingData = scratch / "Roaming",
             .localData = scratch / "Local",
             .programFilesX86 = scratch / "x86",
             .games = scratch / "Games",
             .userName = "me",
             .registry =
                 [this](RegistryRoot root, const std::string& key, const std::string& name) {
                     const auto value = registry.find({root, key + ':' + name});
                     return value == registry.end() ? "" : value->second;
                 },
             .isAtHand = [this](const SystemInfo::Path& path) { return !utf8(path).starts_with(at("far")); }},
            standardFiles());
    }

    // "id=folder/,folder/ id=folder/"
    std::string found() const {
        std::string text;
        for (const FoundGame& game : games()) {
            text += (text.empty() ? "" : " ") + game.id;
            for (const SharedSource& source : game.sources)
                text += (source == game.sources[0] ? '=' : ',') +
                        source->root().substr(utf8(scratch.path()).size() + 1);
        }
        std::ranges::replace(text, '\\', '/');
        return text;
    }
};

std::string vdfQuoted(const std::string& text) {
    std::string quoted = "\"";
    for (const char character : text) quoted.append(character == '\\' ? 2 : 1, character);
    return quoted + '"';
}

// The same ASCII text as editors save it.
std::vector<std::string> savedForms(const std::string& text) {
    std::vector<std::string> forms{text, "\xEF\xBB\xBF" + text, "", "", "\xFF\xFE"};
    for (const char character : text) {
        forms[2] += character == '\n' ? " \t\r\n\r\n  " : std::string(1, character);
        forms[3] += character == '\n' ? '\r' : character;
        (forms[4] += character) += '\0';
    }
    return forms;
}

}  // namespace

TEST("games: none is found on a bare computer, and each in its usual folder") {
    const MockComputer computer;
    CHECK_EQ(computer.found(), "");
    computer.makeFolders({"Local/osu!/Songs", "x86/Steam/steamapps/common/Quaver/Songs",
                          "x86/Steam/steamapps/common/MalodyV/chart", "Games/Etterna/Songs",
                          "Games/StepMania 5/Songs", "Roaming/StepMania 5.1/Songs", "Games/ITGmania/Songs",
                          "Roaming/ITGmania/Songs", "Games/OUTFOX 0.5/Songs", "Roaming/OutFox 5.3/Songs"});
    computer.put("Roaming/osu/client.realm");
    CHECK_EQ(computer.found(),
             "osu=Local/osu!/Songs/ lazer=Roaming/osu/client.realm/ "
             "quaver=x86/Steam/steamapps/common/Quaver/Songs/ "
             "etterna=Games/Etterna/Songs/ stepmania=Roaming/StepMania 5.1/Songs/,Games/StepMania 5/Songs/ "
             "itgmania=Games/ITGmania/Songs/,Roaming/ITGmania/Songs/ outfox=Games/OUTFOX "
             "0.5/Songs/,Roaming/OutFox 5.3/Songs/ "
             "malody=x86/Steam/steamapps/common/MalodyV/chart/");
    CHECK_EQ(computer.games().at(3).sources[0]->game(), "Etterna");
}

TEST("games: osu! is found by the program that opens its files, and its settings may move the songs") {
    MockComputer computer;
    computer.makeFolders({"o/Songs", "o/Maps", "曲 = 1"});
    for (const std::string type : {"osustable.File.osz", "osu!"})
        computer.registry[{RegistryRoot::Classes, type + "\\Shell\\Open\\Command:"}] =
            '"' + computer.at("o/osu!.exe") + R"(" "%1")";
    const auto foundWith = [&](const std::string& folder) {
        computer.put("o/osu!.me.cfg", "# BeatmapDirectory = no\r\nBeatmapDirectory = " + folder + "\r\n");
        return computer.found();
    };
    CHECK_EQ(foundWith(""), "osu=o/Songs/");
    CHECK_EQ(foundWith("Maps"), "osu=o/Maps/");
    CHECK_EQ(foundWith("Deleted"), "osu=o/Songs/");
    CHECK_EQ(foundWith(computer.at("曲 = 1")), "osu=曲 = 1/");
    CHECK_EQ(foundWith(computer.at("far/Songs")), "osu=far/Songs/");
    CHECK(computer.games().at(0).skinFolders == std::vector{computer.scratch / "o/Skins"});
    CHECK(computer.games().at(0).scoreFolders == std::vector{computer.scratch / "o/"});
}

TEST("games: lazer's storage.ini moves its data, and its skins are found by their ids") {
    const MockComputer computer;
    const std::string id = "lazer:abababababababababababababababab";
    CHECK_CONTAINS(findLazerSkin(computer.games(), id).error().message, "not found");
    computer.put("Roaming/osu/client.realm");
    CHECK_CONTAINS(findLazerSkin(computer.games(), id).error().message, "damaged");
    variedLazer().writeTo(computer.scratch / "moved");
    const auto foundWith = [&](const std::string& folder) {
        computer.put("Roaming/osu/storage.ini", "FullPath = " + folder);
        return computer.found();
    };
    CHECK_EQ(foundWith(""), "lazer=Roaming/osu/client.realm/");
    CHECK_EQ(foundWith(computer.at("deleted")), "lazer=Roaming/osu/client.realm/");
    CHECK_EQ(foundWith(computer.at("far")), "lazer=far/client.realm/,Roaming/osu/client.realm/");
    CHECK_EQ(foundWith('"' + computer.at("moved/") + '"'), "lazer=moved/client.realm/");
    CHECK_EQ(lazerSkinsOf(computer.games()).at(0).id, id);
    CHECK_EQ(findLazerSkin(computer.games(), id)->open().files().size(), 12);
    CHECK_CONTAINS(findLazerSkin(computer.games(), "lazer:55").error().message, "no longer");
}

TEST("games: Quaver is found in any of Steam's libraries, and one that is not at hand is not looked at") {
    MockComputer computer;
    computer.registry[{RegistryRoot::User, "Software\\Valve\\Steam:SteamPath"}] = computer.at("steam");
    computer.makeFolders({"d/steamapps/common/Quaver/Songs", "moved", "far/2/steamapps/common/Quaver/Songs"});
    const auto library = [&](const std::string& folder, const std::string& app) {
        return R"("0" { "path" )" + vdfQuoted(computer.at(folder)) + R"( "apps" { ")" + app + R"(" "1" } } )";
    };
    computer.put("steam/steamapps/libraryfolders.vdf", R"("libraryfolders" {)" + library("d", "1") +
                                                           library("far/1", "980610") +
                                                           library("far/2", "1") + '}');
    computer.put("far/1/steamapps/common/Quaver/quaver.cfg", "SongDirectory = " + computer.at("moved"));
    CHECK_EQ(computer.found(),
             "quaver=d/steamapps/common/Quaver/Songs/,far/1/steamapps/common/Quaver/Songs/");
    computer.put("d/steamapps/common/Quaver/quaver.cfg", "[Config]\nSongDirectory = " + computer.at("moved"));
    CHECK_EQ(computer.found(), "quaver=moved/,far/1/steamapps/common/Quaver/Songs/");
}

TEST("games: StepMania's registry key, additional folders and Portable.ini are followed") {
    MockComputer computer;
    computer.registry[{RegistryRoot::Machine32, "SOFTWARE\\ITGmania Developers\\ITGmania:"}] =
        computer.at("itg");
    computer.makeFolders({"itg/Songs/Pack", "itg/More", "a", "b/Songs", "c", "Roaming/ITGmania/Songs"});
    computer.put("Roaming/ITGmania/Save/Preferences.ini",
                 "[Options]\nAdditionalFolders=\nAdditionalSongFolders=" + computer.at("a") +
                     ", More,,Songs/Pack," + computer.at("deleted") + "\nAdditionalFoldersReadOnly=" +
                     computer.at("b") + "\nAdditionalSongFoldersWritable=" + computer.at("far") +
                     "\n[Game-dance]\nAdditionalSongFolders=" + computer.at("c"));
    CHECK_EQ(computer.found(), "itgmania=itg/Songs/,Roaming/ITGmania/Songs/,a/,itg/More/,b/Songs/,far/");
    computer.put("itg/Portable.ini");
    CHECK_EQ(computer.found(), "itgmania=itg/Songs/");
}

TEST("games: each installer's key is followed, for the machine or for the user") {
    for (const auto& [id, key] : {std::pair<std::string, std::string>{"etterna", "Etterna Team\\Etterna"},
                                  {"itgmania", "ITGmania Developers\\ITGmania"},
                                  {"stepmania", "StepMania\\StepMania"},
                                  {"stepmania", "StepMania 5"}}) {
        for (const RegistryRoot root : {RegistryRoot::Machine, RegistryRoot::Machine32, RegistryRoot::User}) {
            MockComputer computer;
            computer.registry[{root, "SOFTWARE\\" + key + ':'}] = computer.at("elsewhere");
            computer.makeFolders({"elsewhere/Songs"});
            CHECK_EQ(computer.found(), id + "=elsewhere/Songs/");
        }
    }
    const MockComputer computer;
    computer.makeFolders({"Games/StepMania/Songs"});
    CHECK_EQ(computer.found(), "stepmania=Games/StepMania/Songs/");
}

TEST("games: settings files read the same however they were saved") {
    const ScratchFolder scratch;
    const auto read = [&](const std::string& bytes) {
        writeAll(scratch / "file", bytes);
        return readGameSettings(standardFiles(), scratch / "file");
    };
    for (const std::string& form :
         savedForms("[ options ]\nKey=old\nKEY\t= D:\\a; b #1\n;Key=no\nKeys=no\n[B]\nKey=no")) {
        CHECK_EQ(std::string(settingIn(read(form), "key", "Options")), "D:\\a; b #1");
    }
    for (const std::string& form : savedForms(R"(// "0" {
"LibraryFolders"
{
    "TimeNextStatsReport" "1"
    "1" "D:\\Old {1}"
    "2"
    {
        "label" "\"path\""
        "apps" { "7" "8" 9 10 }
        "other" { "11" "12" }
        Path"E:\typed\\"
    }
})")) {
        const std::vector<SteamLibrary> libraries = parseSteamLibraries(read(form));
        REQUIRE(libraries.size() == 2);
        CHECK(libraries[0].folder == "D:\\Old {1}" && libraries[1].folder == "E:\\typed\\");
        CHECK(libraries[1].apps == std::vector<std::string>{"7", "9"});
    }
    CHECK_EQ(settingIn("Key\xC2\xA0=\xC2\xA0 x \xC2\xA0", "Key"), "x");
    CHECK_EQ(read("Key=1" + std::string(kLargestGameSettingsBytes, '\n')), "");
}
