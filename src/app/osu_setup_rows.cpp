#include <algorithm>

#include "app/router.h"
#include "app/services.h"
#include "base/message.h"
#include "base/text.h"
#include "library/games/osu_setup.h"

namespace koolkey {
namespace {

Key placeOfOsuKey(OsuKey key, const Machine& machine) {
    if (key.virtualKey == 0 || machine.virtualKeyAt(key.place) == key.virtualKey) return key.place;
    for (int code = 1; code < static_cast<int>(Key::MouseLeft); ++code) {
        if (machine.virtualKeyAt(static_cast<Key>(code)) == key.virtualKey) return static_cast<Key>(code);
    }
    return key.place;
}

// Returns a sentence for each part, taken or not.
std::string takeOsuSetup(const OsuSetup& setup, const Machine& machine, Settings& settings, Skins& skins) {
    std::string keys = tr("osu_setup.keys_kept");
    if (setup.keys) {
        PerLane<std::string> labels;
        for (int lane = 0; lane < kLaneCount; ++lane) {
            const Chord chord{placeOfOsuKey((*setup.keys)[lane], machine)};
            rebind(laneAction(lane), chord, settings.keys);
            labels[lane] = machine.labelOf(chord);
        }
        keys = tr("osu_setup.keys", labels[0], labels[1], labels[2], labels[3]);
    }
    settings.scrollSpeed = setup.scrollSpeed.value_or(settings.scrollSpeed);
    settings.upscroll = setup.upscroll.value_or(settings.upscroll);
    setup.skin.empty() ? skins.load() : skins.choose(setup.skin);
    return tr("osu_setup.summary", keys,
              setup.scrollSpeed ? tr("osu_setup.speed", formatFixed(settings.scrollSpeed, 1))
                                : tr("osu_setup.speed_kept"),
              settings.upscroll ? tr("osu_setup.upscroll") : tr("osu_setup.downscroll"),
              setup.skin.empty() ? tr("osu_setup.skin_kept") : tr("osu_setup.skin", setup.skinName));
}

}  // namespace

std::vector<Row> Router::osuSetupRows() {
    const auto take = [this](const Result<OsuSetup>& setup) {
        if (!setup) return app_.notices.warn(setup.error().message);
        app_.notices.tell(takeOsuSetup(*setup, shell_.machine, app_.preferences.settings(), app_.skins));
    };
    std::vector<Row> rows;
    for (const FoundGame& game : app_.sources.games()) {
        if (!hasOsuSetup(game)) continue;
        const auto read = [game, &files = app_.environment.data.files()](Job&) {
            return readOsuSetup(game, files);
        };
        rows.push_back(buttonRow(tr("osu_setup.offer", game.name), tr("osu_setup.help", game.name),
                                 [this, read, take] { app_.osuSetup.replace(read, take); }));
    }
    return rows;
}

}  // namespace koolkey
