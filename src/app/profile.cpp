#include "app/profile.h"

#include <utility>

#include "base/latest_job.h"

namespace koolkey {

Mods withOptions(Mods mods, const CommandLine& options) {
    mods.rate = options.rate.value_or(mods.rate);
    mods.mirror = mods.mirror || options.mirror;
    return mods;
}

Profile::Profile(const CommandLine& options, const Surroundings& surroundings, Notices& notices)
    : options_(options),
      notices_(notices),
      surroundings_(surroundings),
      store_(data()),
      scores_(data()),
      osuPlays_(data()),
      lags_(data(), surroundings.codecs),
      offsetOption_(options.offsetMs),
      frameLimitOption_(options.framesPerSecond),
      skinOption_(options.skin) {
    Warnings warnings;
    settings_ = lastQueued_ = store_.load(warnings);
    mods_ = withOptions(settings_.mods, options);
    fullscreen_ = options.size ? surroundings.sizeOptionFillsScreen : settings_.fullscreen;
    syncsMaps_ = settings_.syncMaps && !options.noSync;
    if (settings_.audioOffsets.empty()) settings_.recalibrationAdvised = true;
    notices.warn(warnings);
}

WindowSize Profile::windowSize() const {
    return options_.size.value_or(WindowSize{settings_.windowWidth, settings_.windowHeight});
}

WindowOptions Profile::windowOptions() const {
    return options_.size ? WindowOptions{} : WindowOptions{.monitor = settings_.monitor, .fit = true};
}

void Profile::rememberWindow(const WindowEvents& news) {
    if (options_.size) return;
    if (news.chosenMonitor) settings_.monitor = *news.chosenMonitor;
    if (!news.chosenSize) return;
    settings_.windowWidth =
        std::clamp<int>(news.chosenSize->width, Settings::kWindowWidths.least, Settings::kWindowWidths.most);
    settings_.windowHeight = std::clamp<int>(news.chosenSize->height, Settings::kWindowHeights.least,
                                             Settings::kWindowHeights.most);
}

void Profile::saveSettings() {
    Mods kept = mods_;
    if (options_.rate == kept.rate) kept.rate = settings_.mods.rate;
    if (options_.mirror && kept.mirror) kept.mirror = settings_.mods.mirror;
    settings_.mods = kept;
    if (!options_.size) settings_.fullscreen = fullscreen_;
    if (!options_.noSync || syncsMaps_) settings_.syncMaps = syncsMaps_;
    if (settings_ == lastQueued_ || store_.isFromNewerKoolkey()) return;
    lastQueued_ = settings_;
    saver_.save("settings",
                [this, settings = settings_](Warnings& warnings) { return store_.save(settings, warnings); });
}

void Profile::savePlay(const Replay& replay) {
    saver_.save("play " + std::to_string(++playsSaved_), scores_.add(replay));
}

bool Profile::followOsuPlays(const SongLibrary& library) {
    return osuPlays_.follow(library.progress().scanning ? nullptr : library.songs(), osuFolders_);
}

void Profile::followSaves(Instant time) {
    constexpr double kRetryEveryMs = 2000;
    if (time >= retryDue_) {
        retryDue_ = time + kRetryEveryMs;
        saver_.retry();
    }
    const Saver::News news = saver_.takeNews();
    notices_.warn(news.warnings);
    notices_.warn(scores_.takeWarnings());
    if (news.recovered) notices_.tell("Everything is saved now.");
}

Warnings Profile::saveEverything() {
    saveSettings();
    Warnings problems = saver_.flush();
    // What has failed is told by the caller, and no longer as something that will be tried again.
    if (Saver::News news = saver_.takeNews(); problems.empty()) notices_.warn(news.warnings);
    return problems;
}

int Profile::audioOffset(const std::string& device) const {
    return offsetOption_ ? *offsetOption_ : settings_.audioOffsetOf(device);
}

void Profile::setAudioOffset(const std::string& device, int ms) {
    offsetOption_.reset();
    settings_.audioOffsets[device] = std::clamp(ms, Settings::kOffsets.least, Settings::kOffsets.most);
}

MapSync Profile::syncOf(MapKey map, const std::string& setKey, const ChartFormat& format) const {
    return chooseSync(syncsMaps_, settings_.setOffsetOf(setKey), lags_.lagOf(map), format);
}

void Profile::measureLags(std::vector<LagMeter::Request> maps) {
    if (syncsMaps_) lags_.measure(std::move(maps));
}

void Profile::setFrameLimit(int limit) {
    frameLimitOption_.reset();
    settings_.frameLimit = limit;
}

DeviceChoice Profile::soundDevice() const {
    DeviceChoice choice{settings_.soundDevice, settings_.chosenBufferMs()};
    for (const auto& [device, ms] : settings_.tunedBuffers) choice.learnt[device].lengthMs = ms;
    for (const auto& [device, ms] : settings_.failedBuffers) choice.learnt[device].longestFailedMs = ms;
    return choice;
}

void Profile::rememberBuffers(const LearntBuffers& learnt) {
    for (const auto& [device, buffer] : learnt) {
        if (buffer == LearntBuffer{} && !settings_.tunedBuffers.contains(device)) continue;
        settings_.tunedBuffers[device] = buffer.lengthMs;
        settings_.failedBuffers[device] = buffer.longestFailedMs;
    }
}

Volumes Profile::volumes() const {
    // Squared, so that equal steps of a slider sound about equal.
    const auto gain = [](int percent) { return static_cast<float>(percent * percent) / 10'000; };
    return {gain(settings_.masterVolume), gain(settings_.musicVolume), gain(settings_.effectsVolume)};
}

HitSoundTiming Profile::hitSoundTiming() const {
    switch (settings_.hitSounds) {
        case Settings::HitSounds::OnPress: return HitSoundTiming::OnPress;
        case Settings::HitSounds::AtNote: return HitSoundTiming::AtNoteTimes;
        default: return HitSoundTiming::OnPressExceptKeySounds;
    }
}

std::vector<SharedSource> Profile::songSources() {
    const FileSystem& files = data().files();
    std::vector<SharedSource> sources{folderSource(surroundings_.exeFolder / "maps", files)};
    for (const std::string& folder : settings_.songFolders)
        sources.push_back(folderSource(pathFromUtf8(folder), files, true));
    games_ = surroundings_.findGames();
    osuFolders_ = osuFoldersOf(games_, settings_);
    for (const FoundGame& game : games_) {
        if (!settings_.gamesTurnedOff.contains(game.id))
            sources.insert(sources.end(), game.sources.begin(), game.sources.end());
    }
    return sources;
}

std::string Profile::nameOf(const ChartInfo& info) const {
    const std::string& artist = inChosenScript(info.artist, info.artistUnicode);
    return (artist.empty() ? "" : artist + " - ") + inChosenScript(info.title, info.titleUnicode) + " [" +
           info.version + "]";
}

void Profile::chooseSkin(std::string name) {
    skinOption_.reset();
    settings_.skin = std::move(name);
    notices_.withdraw(kSkinTopic);
    skin_.reset();
    comingSkin_ = {};
}

void Profile::prepareSkin() {
    startLoadingSkin();
    if (!skin_ && isReady(comingSkin_)) skin();
}

void Profile::startLoadingSkin() {
    if (skin_ || comingSkin_.valid()) return;
    comingSkin_ = std::async(std::launch::async,
                             [name = skinName(), games = games_, graphics = surroundings_.graphics,
                              &files = data().files()]() -> Result<Skin> {
                                 if (!isLazerSkinId(name)) return loadSkin(graphics, files, name);
                                 const Result<LazerSkin> skin = findLazerSkin(games, name);
                                 if (!skin) return skin.error();
                                 return loadOsuSkin(graphics, skin->open());
                             });
}

const Skin& Profile::skin() {
    if (skin_) return *skin_;
    startLoadingSkin();
    Result<Skin> loaded = comingSkin_.get();
    if (!loaded) notices_.warn(loaded.error().message, kSkinTopic);
    skin_ = loaded ? std::move(*loaded) : builtInSkin(surroundings_.graphics, kBuiltInSkins.front());
    notices_.warn(skin_->warnings, kSkinTopic);
    return *skin_;
}

}  // namespace koolkey
