#include "app/scripted_run.h"

#include "app/cli/result_json.h"

namespace koolkey {

void ScriptedRun::writeResult(const Outcome& outcome) {
    const std::string json = resultJson(outcome.map->chart, outcome.performance, outcome.osu.get(),
                                        outcome.timing ? &*outcome.timing : nullptr, outcome.storedStalls);
    written_ = true;
    const Status saved = environment_.data.files().write(pathFromUtf8(*resultFile_), json + '\n');
    if (saved) return;
    environment_.logWarning(named(*resultFile_, saved.error()).message.english() +
                            " The result is on standard output.");
    environment_.printLine(json);
    noteRefusal();
}

void ScriptedRun::finish() {
    if (!wantsResult() || written_) return;
    environment_.logWarning("The game ended before a play did, so there is no result.");
    noteRefusal();
}

}  // namespace koolkey
