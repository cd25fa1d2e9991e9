#include "app/services.h"
#include "base/message.h"

namespace koolkey {

SharedSource builtInSets(const EmbeddedFiles& embedded) {
    std::map<std::string, Folder> sets;
    for (const std::string& name : embedded.setNames()) sets.emplace(name, embedded.folder("maps/" + name));
    return builtInSource(std::move(sets));
}

Services::Services(const CommandLine& commandLine, Environment outside)
    : options(commandLine),
      environment(std::move(outside)),
      notices(environment.logWarning),
      jobs({[this](const Warnings& warnings) { notices.warn(warnings); }, environment.lowerThreadPriority,
            environment.manualJobs}),
      saver(jobs, {[this](const Message& problem) { notices.warn(msg("file.keeps_trying", problem)); },
                   [this] { notices.tell(tr("saving.recovered")); }}),
      preferences(options, environment, saver, notices),
      library(jobs, environment.data, builtInSets(environment.embedded)) {
    sources.findGames();
    collections.refresh();
}

void Services::update() {
    tracker.update(history.plays());
    coach.courses().follow(tracker.links());
    history.setRules({sources.countsOsu(), preferences.settings().players, tracker.links()});
    history.update(tracker.working() ? nullptr : library.songs(), sources.osuFolders());
    coach.update();
}

void Services::close() {
    syncer.lags().measure({});
    jobs.stopAll();
    library.close();
    history.close();
}

}  // namespace koolkey
