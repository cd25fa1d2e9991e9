#include "app/router.h"

#include "app/opener.h"
#include "app/services.h"

namespace koolkey {

std::unique_ptr<Screen> Router::playOrAutoplay(SharedMap map, const Mods& mods) {
    return app_.options.autoplay ? autoplay(std::move(map), mods) : play(std::move(map), mods);
}

void Router::conclude(Outcome outcome) {
    if (!app_.script.wantsResult()) return shell_.screens.replace(results(std::move(outcome)));
    app_.script.writeResult(outcome);
    shell_.screens.quit();
}

void Router::abandon(Outcome outcome) {
    opener_.dropPlaylist();
    if (!app_.script.wantsResult()) return shell_.screens.pop();
    if (!outcome.performance.finished())
        app_.environment.logWarning(
            "The play was left before its end. The notes that remained count as missed.");
    outcome.performance.finish();
    conclude(std::move(outcome));
}

void Router::refuse(const Error& error) {
    shell_.notices.warn(error.message);
    app_.script.noteRefusal();
    if (app_.script.wantsResult()) shell_.screens.quit();
}

}  // namespace koolkey
