#include "library/games/game_settings.h"
#include "fuzz/target.h"
#include "library/games/osu_setup.h"

using namespace koolkey;

FUZZ_TARGET(game_settings) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    folderNamedBy(settingIn(text, "AdditionalFolders", "Options"), "Games");
    parseStableSetup(text);
    for (const SteamLibrary& library : parseSteamLibraries(text)) folderNamedBy(library.folder, {});
}
