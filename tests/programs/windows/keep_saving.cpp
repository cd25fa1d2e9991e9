// Saves a score and a setting over and over with the game's own code, for a check to kill:
//   keep_saving DATA NAME FIRST COUNT
// Prints "ready", waits for a line of input, and then prints "score N" and "setting N" after each save, or
// "error ..." in its place. Warnings, such as of a damaged file, are printed as "warning ...".

#include <cstdio>

#include "base/text.h"
#include "plays/play.h"
#include "store/settings_store.h"
#include "win32/windows_platform.h"

using namespace koolkey;

namespace {

constexpr int kEdgesInEachPlay = 2000;

void say(const std::string& line) {
    std::fputs((line + '\n').c_str(), stdout);
    std::fflush(stdout);
}

void sayOutcome(const Status& status, const std::string& success, const Warnings& warnings) {
    for (const Message& warning : warnings) say("warning " + warning.english());
    say(status ? success : "error " + status.error().message.english());
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 5) return 2;
    const DataFolder data(argv[1], windowsPlatform());
    const std::string name = argv[2];
    const std::int64_t first = parseInteger(argv[3]).value_or(0);
    const std::int64_t count = parseInteger(argv[4]).value_or(0);

    Warnings warnings;
    SettingsStore store(data);
    Settings settings = store.load(warnings);
    // Each run has a map of its own, so that it need not read the plays of those before it.
    Replay replay{{.map = {static_cast<std::uint64_t>(first)}, .title = name},
                  std::vector<LaneEdge>(kEdgesInEachPlay)};
    sayOutcome({}, "ready", std::exchange(warnings, {}));
    if (std::getchar() == EOF) return 0;

    for (std::int64_t number = first; number < first + count; ++number) {
        replay.summary.playedAt = number;
        const Status added = savePlay(data, unsavedPlay(data, replay));
        sayOutcome(added, "score " + std::to_string(number), std::exchange(warnings, {}));
        settings.favourites.insert(name + std::to_string(number));
        const Status saved = store.save(settings, warnings);
        sayOutcome(saved, "setting " + std::to_string(number), std::exchange(warnings, {}));
    }
    return 0;
}
