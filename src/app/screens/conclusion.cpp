#include "app/cli/result_json.h"
#include "app/screens/screens.h"

namespace koolkey {
namespace {

void writeResultAndQuit(Context& game, const Outcome& outcome) {
    const std::string json = resultJson(outcome.map->chart, outcome.performance, outcome.osu.get(),
                                        outcome.timing ? &*outcome.timing : nullptr);
    const std::string& file = *game.options.resultFile;
    if (const Status written = game.profile.data().files().write(pathFromUtf8(file), json + '\n'); !written) {
        game.profile.surroundings().logWarning(named(file, written.error()).message +
                                               " The result is on standard output.");
        game.profile.surroundings().printLine(json);
        game.screens.noteRefusal();
    }
    game.screens.noteConclusion();
    game.screens.quit();
}

}  // namespace

Outcome outcomeOfReplay(const SharedMap& map, const Replay& replay) {
    JudgedPlay play = judgeRecordedPlay(map->chart, replay.summary.mods, replay.edges);
    return {.origin = Outcome::Origin::Replay,
            .map = map,
            .played = play.played,
            .performance = std::move(play.performance),
            .osu = replay.osu};
}

void conclude(Context& context, Outcome outcome) {
    if (context.options.resultFile) return writeResultAndQuit(context, outcome);
    context.screens.replace(resultsScreen(context, std::move(outcome)));
}

void abandon(Context& context, Outcome outcome) {
    if (!context.options.resultFile) return context.screens.pop();
    if (!outcome.performance.finished())
        context.profile.surroundings().logWarning(
            "The play was left before its end. The notes that remained count as missed.");
    outcome.performance.finish();
    writeResultAndQuit(context, outcome);
}

}  // namespace koolkey
