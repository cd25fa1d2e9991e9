#include "app/cli/profile_command.h"

#include <chrono>
#include <thread>

#include "app/coach.h"
#include "app/core.h"
#include "coach/report_json.h"

namespace koolkey {

Result<std::string> studiedProfileJson(const CommandLine& line, const Surroundings& surroundings) {
    Notices notices(surroundings.logWarning);
    Profile profile(line, surroundings, notices);
    const DataFolder& data = profile.data();
    std::vector<SharedSource> sources = profile.songSources();
    for (const std::string& path : line.paths) {
        if (const auto listed = data.files().list(pathFromUtf8(path)); !listed)
            return Error{path + ": This is not a folder that can be read."};
        sources.push_back(folderSource(absolutePath(pathFromUtf8(path)), data.files()));
    }
    SongLibrary library(data, builtInSets(surroundings.embedded), std::move(sources));
    for (; library.progress().scanning; library.poll())
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    notices.warn(library.takeWarnings());

    const SongList& songs = *library.songs();
    const MayGoOn always = [] { return true; };
    const OsuPlayList osuPlays =
        listOsuPlays(data, osuFoldersOf(profile.games(), profile.settings()), songs, always);
    for (const LeftOut& leftOut : osuPlays.leftOut) {
        for (const std::string& file : leftOut.files) surroundings.logWarning(file + ": " + leftOut.reason);
    }
    PlayLedger ledger(data);
    const Warnings damaged =
        ledger.catchUp(playsToStudy(data, osuPlays, always), songs, [](int, int) { return true; });
    for (const std::string& warning : damaged) surroundings.logWarning(warning);
    if (const Status saved = ledger.save(); !saved)
        surroundings.logWarning(named("plays.index", saved.error()).message);
    const CoachReport report = ledger.report();
    return profileJson(report, advise(report, songs, occasionNow(data)));
}

}  // namespace koolkey
