#include "library/games/game_settings.h"
#include "fuzz/target.h"

using namespace koolkey;

FUZZ_TARGET(game_settings) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    folderNamedBy(settingIn(text, "AdditionalFolders", "Options"), "Games");
    for (const SteamLibrary& library : parseSteamLibraries(text)) folderNamedBy(library.folder, {});
}
