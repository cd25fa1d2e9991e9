#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/cli/command_line.h"
#include "app/environment.h"
#include "audio/sound_engine.h"
#include "input/window_events.h"
#include "store/saver.h"
#include "store/settings_store.h"
#include "ui/notices.h"

namespace koolkey {

// Gives the mods with the rate and mirror of the command line.
Mods withOptions(Mods mods, const CommandLine& options);

// The player's settings, with what the command line changes for this run only.
class Preferences {
public:
    // It reads the settings from the disk.
    Preferences(const CommandLine& options, const Environment& environment, Saver& saver, Notices& notices);

    // There was no settings file when the game started.
    bool isFirstRun() const { return store_->isMissing(); }

    Settings& settings() { return settings_; }
    // These three are in force now. They are saved unless the command line has set them.
    Mods& mods() { return mods_; }
    bool& fullscreen() { return fullscreen_; }
    bool& syncsMaps() { return syncsMaps_; }
    // Queues a save if anything has changed.
    void save();

    Size windowSize() const;
    WindowOptions windowOptions() const;
    void rememberWindow(const WindowEvents& window);
    int frameLimit() const { return frameLimitOption_.value_or(settings_.frameLimit); }
    void setFrameLimit(int limit);
    const std::string& skinName() const { return skinOption_ ? *skinOption_ : settings_.skin; }
    void setSkinName(std::string name);

    int audioOffset(const std::string& device) const;
    void setAudioOffset(const std::string& device, int ms);
    DeviceChoice soundDevice() const;
    void rememberBuffers(const BufferLengths& tuned);
    Volumes volumes() const;
    HitSoundTiming hitSoundTiming() const;

    const std::string& inChosenScript(const std::string& romanised, const std::string& original) const {
        return settings_.originalTitles || romanised.empty() ? original : romanised;
    }
    // Gives "Artist - Title [Difficulty]".
    std::string nameOf(const ChartInfo& info) const;

private:
    const CommandLine& options_;
    Saver& saver_;
    std::shared_ptr<SettingsStore> store_;  // After the constructor, only saves change it.
    Settings settings_;
    Settings lastQueued_ = settings_;
    const std::map<std::string, Settings::BufferHistory> earlierBuffers_ = settings_.bufferHistories;
    Mods mods_;
    bool fullscreen_;
    bool syncsMaps_;
    std::optional<int> offsetOption_;
    std::optional<int> frameLimitOption_;
    std::optional<std::string> skinOption_;
};

}  // namespace koolkey
