#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "app/widgets/dates.h"
#include "audio/system_codecs.h"
#include "base/embedded_files.h"
#include "library/games/found_games.h"
#include "render/graphics.h"
#include "store/data_folder.h"

namespace koolkey {

// What the game finds on this PC, outside its window. Any thread may use it, and a job keeps a copy.
struct Environment {
    DataFolder data;
    std::filesystem::path exeFolder;
    std::function<std::vector<FoundGame>()> findGames;
    SystemCodecs codecs;
    Graphics graphics;
    EmbeddedFiles embedded;
    bool sizeOptionFillsScreen = false;
    std::function<void(std::string_view)> logWarning;
    std::function<void(std::string_view)> printLine;  // It writes to standard output.

    std::function<void()> lowerThreadPriority = [] {};
    std::string windowsLanguage = {};  // It is a tag such as "ko-KR".
    DateFormat dateFormat = {};
    std::function<void()> onLanguageChange = [] {};
    bool welcomes = false;                   // Without it, a first run starts at song select like any other.
    std::filesystem::path musicFolder = {};  // It is the one that Windows gives the user, or empty.
    bool manualJobs = false;                 // A test then runs each job by hand.
};

}  // namespace koolkey
