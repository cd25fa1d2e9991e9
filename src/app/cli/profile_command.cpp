#include "app/cli/commands.h"

#include "app/services.h"
#include "coach/report_json.h"

namespace koolkey {

Result<std::string> studiedProfileJson(const CommandLine& line, const Environment& environment) {
    Services app(line, environment);
    for (const std::string& path : line.paths) {
        if (!environment.data.files().list(pathFromUtf8(path)))
            return Error{Message::verbatim(path + ": This is not a folder that can be read.")};
        app.sources.addFolder(path, true);
    }
    do {
        app.jobs.drain();
        app.update();
    } while (app.tracker.working() || app.coach.working());
    app.close();
    app.jobs.drain();
    for (const SkippedFiles& skipped : app.history.plays()->skipped) {
        for (const std::string& file : skipped.files)
            environment.logWarning(file + ": " + skipped.reason.english());
    }
    return profileJson(*app.coach.report(), app.coach.snapshot().suggestions(), app.coach.courseRecord());
}

}  // namespace koolkey
