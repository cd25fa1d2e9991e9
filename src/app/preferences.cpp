#include "app/preferences.h"

#include <algorithm>
#include <utility>

namespace koolkey {
namespace {

Settings loadSettings(SettingsStore& store, Notices& notices) {
    Warnings warnings;
    Settings settings = store.load(warnings);
    notices.warn(warnings);
    return settings;
}

}  // namespace

Mods withOptions(Mods mods, const CommandLine& options) {
    mods.rate = options.rate.value_or(mods.rate);
    mods.mirror = mods.mirror || options.mirror;
    return mods;
}

Preferences::Preferences(const CommandLine& options, const Environment& environment, Saver& saver,
                         Notices& notices)
    : options_(options),
      saver_(saver),
      store_(std::make_shared<SettingsStore>(environment.data)),
      settings_(loadSettings(*store_, notices)),
      mods_(withOptions(settings_.mods, options)),
      fullscreen_(options.size ? environment.sizeOptionFillsScreen : settings_.fullscreen),
      syncsMaps_(settings_.syncMaps && !options.noSync),
      offsetOption_(options.offsetMs),
      frameLimitOption_(options.framesPerSecond),
      skinOption_(options.skin) {}

Size Preferences::windowSize() const {
    return options_.size.value_or(Size{settings_.windowWidth, settings_.windowHeight});
}

WindowOptions Preferences::windowOptions() const {
    return options_.size ? WindowOptions{} : WindowOptions{.monitor = settings_.monitor, .fit = true};
}

void Preferences::rememberWindow(const WindowEvents& window) {
    if (options_.size) return;
    if (window.chosenMonitor) settings_.monitor = *window.chosenMonitor;
    if (!window.chosenSize) return;
    settings_.windowWidth = std::clamp<int>(window.chosenSize->width, Settings::kWindowWidths.least,
                                            Settings::kWindowWidths.most);
    settings_.windowHeight = std::clamp<int>(window.chosenSize->height, Settings::kWindowHeights.least,
                                             Settings::kWindowHeights.most);
}

void Preferences::save() {
    Mods kept = mods_;
    if (options_.rate == kept.rate) kept.rate = settings_.mods.rate;
    if (options_.mirror && kept.mirror) kept.mirror = settings_.mods.mirror;
    settings_.mods = kept;
    if (!options_.size) settings_.fullscreen = fullscreen_;
    if (!options_.noSync || syncsMaps_) settings_.syncMaps = syncsMaps_;
    if (settings_ == lastQueued_ || store_->isFromNewerKoolkey()) return;
    lastQueued_ = settings_;
    saver_.save("settings", [store = store_, settings = settings_](Warnings& warnings) {
        return store->save(settings, warnings);
    });
}

int Preferences::audioOffset(const std::string& device) const {
    return offsetOption_ ? *offsetOption_ : settings_.audioOffsetOf(device);
}

void Preferences::setAudioOffset(const std::string& device, int ms) {
    offsetOption_.reset();
    settings_.audioOffsets[device] = std::clamp(ms, Settings::kOffsets.least, Settings::kOffsets.most);
}

void Preferences::setFrameLimit(int limit) {
    frameLimitOption_.reset();
    settings_.frameLimit = limit;
}

DeviceChoice Preferences::soundDevice() const {
    DeviceChoice choice{settings_.soundDevice, settings_.bufferMs};
    // A long buffer is kept only for a device that has needed it in every one of the last runs.
    for (const auto& [device, history] : earlierBuffers_) choice.tuneFrom[device] = std::ranges::min(history);
    return choice;
}

void Preferences::rememberBuffers(const BufferLengths& tuned) {
    constexpr int kUsual = DeviceChoice::kUsualBufferMs;
    constexpr Settings::BufferHistory kUneventful{kUsual, kUsual, kUsual};
    for (const auto& [device, ms] : tuned) {
        const auto earlier = earlierBuffers_.contains(device) ? earlierBuffers_.at(device) : kUneventful;
        settings_.bufferHistories[device] = {ms, earlier[0], earlier[1]};
        if (settings_.bufferHistories[device] == kUneventful) settings_.bufferHistories.erase(device);
    }
}

Volumes Preferences::volumes() const {
    // Squared, so that equal steps of a slider sound about equal.
    const auto gain = [](int percent) { return static_cast<float>(percent * percent) / 10'000; };
    return {gain(settings_.masterVolume), gain(settings_.musicVolume), gain(settings_.effectsVolume)};
}

HitSoundTiming Preferences::hitSoundTiming() const {
    switch (settings_.hitSounds) {
        case Settings::HitSounds::OnPress: return HitSoundTiming::OnPress;
        case Settings::HitSounds::AtNote: return HitSoundTiming::AtNoteTimes;
        default: return HitSoundTiming::OnPressExceptKeySounds;
    }
}

std::string Preferences::nameOf(const ChartInfo& info) const {
    const std::string& artist = inChosenScript(info.artist, info.artistUnicode);
    return (artist.empty() ? "" : artist + " - ") + inChosenScript(info.title, info.titleUnicode) + " [" +
           info.version + "]";
}

void Preferences::setSkinName(std::string name) {
    skinOption_.reset();
    settings_.skin = std::move(name);
}

}  // namespace koolkey
