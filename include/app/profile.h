#pragma once

#include <future>
#include <optional>
#include <string>

#include "app/cli/command_line.h"
#include "audio/sound_engine.h"
#include "base/embedded_files.h"
#include "input/window_events.h"
#include "library/games/found_games.h"
#include "library/osu_plays/osu_play_finder.h"
#include "library/song_library.h"
#include "render/skin.h"
#include "store/score_store.h"
#include "store/settings_store.h"
#include "sync/lag_meter.h"
#include "sync/map_sync.h"
#include "ui/notices.h"

namespace koolkey {

// What the game finds on this PC, outside its window.
struct Surroundings {
    DataFolder data;
    std::filesystem::path exeFolder;
    std::function<std::vector<FoundGame>()> findGames;
    SystemCodecs codecs;
    Graphics graphics;
    EmbeddedFiles embedded;
    bool sizeOptionFillsScreen = false;
    std::function<void(std::string_view)> logWarning;
    std::function<void(std::string_view)> printLine;  // It writes to standard output.
};

// With the rate and mirror of the command line.
Mods withOptions(Mods mods, const CommandLine& options);

// What the player has chosen and earned, with what the command line changes for this run only.
class Profile {
public:
    Profile(const CommandLine& options, const Surroundings& surroundings, Notices& notices);

    const Surroundings& surroundings() const { return surroundings_; }
    const DataFolder& data() const { return surroundings_.data; }
    Settings& settings() { return settings_; }
    ScoreStore& scores() { return scores_; }
    OsuPlayFinder& osuPlays() { return osuPlays_; }
    // Each frame of a menu. True when osuPlays() has a new list.
    bool followOsuPlays(const SongLibrary& library);
    LagMeter& lags() { return lags_; }
    // Those of song select.
    Mods& mods() { return mods_; }
    bool& fullscreen() { return fullscreen_; }
    bool fullscreen() const { return fullscreen_; }
    WindowSize windowSize() const;
    WindowOptions windowOptions() const;
    void rememberWindow(const WindowEvents& news);

    // Neither waits for the disk. What fails is tried again until the game ends.
    void saveSettings();
    void savePlay(const Replay& replay);
    void save(const std::string& name, SaveJob job) { saver_.save(name, std::move(job)); }
    // Each frame of a menu.
    void followSaves(Instant time);
    // Waits for the disk. Returns unsavedProblems().
    Warnings saveEverything();
    Warnings unsavedProblems() const { return saver_.problems(); }

    int audioOffset(const std::string& device) const;
    void setAudioOffset(const std::string& device, int ms);
    bool& syncsMaps() { return syncsMaps_; }
    // As things stand now; it never waits for a measurement.
    MapSync syncOf(MapKey map, const std::string& setKey, const ChartFormat& format) const;
    // In the background, unless syncing is off.
    void measureLags(std::vector<LagMeter::Request> maps);
    void measureLag(const SharedMap& map) {
        measureLags({{map->key, [map] { return Result<SharedMap>(map); }}});
    }

    int frameLimit() const { return frameLimitOption_.value_or(settings_.frameLimit); }
    void setFrameLimit(int limit);
    DeviceChoice soundDevice() const;
    void rememberBuffers(const LearntBuffers& learnt);
    Volumes volumes() const;
    HitSoundTiming hitSoundTiming() const;
    // Looks for other games anew.
    std::vector<SharedSource> songSources();
    // As they were last found, also those that are turned off.
    const std::vector<FoundGame>& games() const { return games_; }

    // In the script that the player has chosen.
    const std::string& inChosenScript(const std::string& romanised, const std::string& original) const {
        return settings_.originalTitles || romanised.empty() ? original : romanised;
    }
    // "Artist - Title [Difficulty]"
    std::string nameOf(const ChartInfo& info) const;

    const std::string& skinName() const { return skinOption_ ? *skinOption_ : settings_.skin; }
    // Of warnings that end when another skin is chosen.
    static constexpr std::string_view kSkinTopic = "skin";
    void chooseSkin(std::string name);
    // Each frame of a menu. Loads the skin on another thread, so that a play need not wait for it, nor
    // show its warnings.
    void prepareSkin();
    const Skin& skin();

private:
    void startLoadingSkin();

    const CommandLine& options_;
    Notices& notices_;
    Surroundings surroundings_;
    SettingsStore store_;
    ScoreStore scores_;
    OsuPlayFinder osuPlays_;
    std::vector<std::filesystem::path> osuFolders_;
    LagMeter lags_;
    Settings settings_;
    std::vector<FoundGame> games_;
    Mods mods_;
    bool fullscreen_ = false;
    bool syncsMaps_ = false;
    Settings lastQueued_;
    Saver saver_;  // After the store, which its thread uses.
    Instant retryDue_;
    int playsSaved_ = 0;

    std::optional<int> offsetOption_;
    std::optional<int> frameLimitOption_;
    std::optional<std::string> skinOption_;
    std::future<Result<Skin>> comingSkin_;
    std::optional<Skin> skin_;
};

}  // namespace koolkey
