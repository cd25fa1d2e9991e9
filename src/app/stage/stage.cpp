#include "app/stage/stage.h"

#include <random>

#include "app/playfield_style.h"
#include "app/stage/map_sound.h"
#include "base/text.h"
#include "chart/set_sounds.h"

namespace koolkey {
namespace {

// A marathon's chart takes megabytes, so it is not copied to be played as it is.
std::shared_ptr<const Chart> chartWithMods(const SharedMap& map, const Mods& mods) {
    if (mods == Mods{}) return {map, &map->chart};
    return std::make_shared<const Chart>(applyMods(map->chart, mods));
}

}  // namespace

SharedMap starterMap(const EmbeddedFiles& embedded) {
    const Folder set = embedded.folder("maps/" + embedded.setNames().front());
    const auto normal = std::ranges::find_if(
        set.files(), [](const Folder::File& file) { return file.name.ends_with("[Normal].osu"); });
    return *loadMap(chartInSet(set, normal->name));
}

Mods reshuffled(Mods mods) {
    mods.seed = mods.random ? std::random_device()() : 0;
    return mods;
}

Stage::Stage(Shell& shell, Skins& skins, MapSyncer& syncer, SharedMap map, const Mods& mods)
    : shell_(shell), skins_(skins), syncer_(syncer), map_(std::move(map)), soundRate_(mods.rate) {
    arrange(mods);
}

void Stage::arrange(const Mods& mods, std::optional<TimeSpan> section) {
    otherJudge_.reset();
    performance_.reset();
    played_ = section ? std::make_shared<const Chart>(applyMods(cutSection(map_->chart, *section), mods))
                      : chartWithMods(map_, mods);
    performance_.emplace(*played_, mods);
    const ChartInfo& info = map_->chart.info;
    subtitle_ =
        subtitleOf(info.version, mods, shell_.preferences.inChosenScript(info.artist, info.artistUnicode));
}

void Stage::loadSound(Rate soundRate) {
    loadSound(soundRate, currentSync());
}

void Stage::reloadSound() {
    const MapSync current = currentSync();
    const bool measuredSince =
        loadedSync_.reason == MapSync::Reason::NotMeasuredYet && current.reason == MapSync::Reason::Measured;
    loadSound(soundRate_, measuredSince ? loadedSync_ : current);
}

void Stage::loadSound(Rate soundRate, const MapSync& sync) {
    soundRate_ = soundRate;
    Mods heard = mods();
    heard.rate = soundRate;
    // From the whole map, so that key sounds go on around a practised section.
    Warnings warnings;
    SoundSchedule schedule = mapSchedule(
        *chartWithMods(map_, heard), {soundRate, shell_.preferences.settings().keepPitch}, map_->folder,
        skins_.current().folder, shell_.embedded.folder("resources/sounds"), warnings);
    // Only the music moves, so notes and their own sounds stay together.
    loadedSync_ = sync;
    followsMusic_ = schedule.music && !isKeySounded(map_->chart, map_->folder);
    schedule.musicStart.laterMs += loadedSync_.lagMs;
    shell_.sound.load(std::move(schedule));
    syncer_.measure(map_);
    shell_.wallpaper.show(*map_);
    warnings.insert(warnings.end(), map_->chart.warnings.begin(), map_->chart.warnings.end());
    warnOnce(warnings);
    readOffsets();
}

void Stage::playFrom(double time, HitSoundTiming timing) {
    constexpr double kLongestOpeningMs = 2000;
    watchDeviceUntil_ = shell_.machine.now() + kLongestOpeningMs;
    readOffsets();
    shell_.sound.play(time / speed() + offsetMs_, timing);
}

double Stage::openingTime() const {
    constexpr double kLongestLeadInMs = 10'000;
    const double leadIn = std::clamp<double>(played_->info.leadIn, kLeadInMs, kLongestLeadInMs);
    const double firstSound =
        played_->samples.empty() ? 0 : std::clamp(played_->samples.front().time, -kLongestLeadInMs, 0.0);
    return std::min(timeOfSound(firstSound), played_->firstStart() - leadIn);
}

std::optional<double> Stage::skipTarget(double time) const {
    constexpr double kSlowestApproachMs = 3000;
    constexpr double kLeastSavingMs = 1500;
    const double target = played_->firstStart() - kSlowestApproachMs;
    return target - time >= kLeastSavingMs ? std::optional(target) : std::nullopt;
}

void Stage::readOffsets() {
    deviceName_ = shell_.sound.deviceStatus().name;
    audioOffsetMs_ = shell_.preferences.audioOffset(deviceName_);
    const std::optional<int> own = shell_.preferences.settings().setOffsetOf(map_->setKey());
    offsetMs_ = audioOffsetMs_ + (own ? *own - loadedLagMs() : 0);
    shell_.sound.setPressOffset(offsetMs_);
}

MapSync Stage::currentSync() const {
    return syncer_.syncOf(map_->key, map_->setKey(), *map_->format);
}

MapSync Stage::sync() const {
    const MapSync current = currentSync();
    return current.reason == MapSync::Reason::OwnOffset ? current : loadedSync_;
}

int Stage::songOffset() const {
    return shell_.preferences.settings().setOffsetOf(map_->setKey()).value_or(roundToInt(loadedLagMs()));
}

void Stage::chooseSetOffset(int ms) {
    shell_.preferences.settings().setOffsets[map_->setKey()] =
        std::clamp(ms, Settings::kOffsets.least, Settings::kOffsets.most);
    readOffsets();
}

void Stage::forgetSetOffset() {
    std::map<std::string, int>& offsets = shell_.preferences.settings().setOffsets;
    if (offsets.erase(map_->setKey()) + offsets.erase(withoutMusicMark(map_->setKey())) > 0)
        loadSound(soundRate_);
}

void Stage::bindNudges(Controls& controls) {
    controls.onRepeated(Action::ScrollSlower, [this] { nudgeScrollSpeed(-1); });
    controls.onRepeated(Action::ScrollFaster, [this] { nudgeScrollSpeed(1); });
    controls.onRepeated(Action::OffsetDown, [this] { nudgeSetOffset(-1); });
    controls.onRepeated(Action::OffsetUp, [this] { nudgeSetOffset(1); });
    controls.on(Action::Overlay, [this] {
        bool& shown = shell_.preferences.settings().performanceOverlay;
        shown = !shown;
    });
}

void Stage::nudgeScrollSpeed(double by) {
    Settings& settings = shell_.preferences.settings();
    settings.nudgeScrollSpeed(by);
    shell_.notices.tell(msg("stage.scroll_speed", formatFixed(settings.scrollSpeed, 1)));
}

void Stage::nudgeSetOffset(int by) {
    chooseSetOffset(songOffset() + by);
    shell_.notices.tell(msg("stage.song_offset", formatSigned(songOffset(), 0)));
}

void Stage::checkDevice() {
    // Asking allocates, so it is only done while the device may still be opening.
    if (deviceHasAnswered_ && shell_.time.frameTime() > watchDeviceUntil_) return;
    const DeviceStatus device = shell_.sound.deviceStatus();
    deviceHasAnswered_ = !device.name.empty() || !device.problem.empty();
    if (device.name != deviceName_) readOffsets();
    if (!device.problem.empty()) warnOnce({device.problem});
}

void Stage::update() {
    checkDevice();
    // Hit sounds may be the skin's.
    warnOnce(shell_.sound.takeWarnings(), Skins::kTopic);
}

void Stage::warnOnce(Warnings warnings, std::string_view topic) {
    std::erase_if(warnings,
                  [this](const Message& warning) { return !warned_.insert(warning.english()).second; });
    shell_.notices.warn(warnings, topic);
}

void Stage::showLaneKeys(const Controls& controls) {
    for (int lane = 0; lane < kLaneCount; ++lane) laneKeys_[lane] = controls.keyOf(laneAction(lane));
}

void Stage::setRival(std::string name, bool racing) {
    rival_ = std::move(name);
    if (std::exchange(racing_, racing) != racing) rearrangeHud();
}

void Stage::setPaused(bool paused, int countdown) {
    paused_ = paused;
    countdown_ = countdown;
}

void Stage::setOsuPlay(SharedOsuPlay osu) {
    otherJudge_.reset();
    osu_ = std::move(osu);
}

AccuracyRules Stage::rules() const {
    return ownRules_ ? AccuracyRules::Koolkey : shell_.preferences.settings().accuracyRules;
}

Standing Stage::standing() {
    const AccuracyRules wanted = rules();
    if (wanted == AccuracyRules::Koolkey) return standingOf(performance_->score());
    if (std::exchange(otherRules_, wanted) != wanted || !otherJudge_)
        otherJudge_.emplace(wanted, map_->chart, *performance_, osu_.get());
    // A failed play's time stands still, so nothing more would be settled by waiting.
    return standingOf(wanted, performance_->failed()
                                  ? otherJudge_->finish(*performance_)
                                  : otherJudge_->follow(*performance_, performance_->now()));
}

PlayfieldStyle Stage::style() const {
    PlayfieldStyle chosen = playfieldStyleOf(shell_.preferences.settings());
    if (racing_) chosen.hidden[HudPart::Pace] = false;
    for (const HudPart part : {HudPart::Title, HudPart::Score, HudPart::Counts})
        chosen.hidden[part] = chosen.hidden[part] || lanesOnly_;
    return chosen;
}

void Stage::draw(BackBuffer& buffer, const Rect& area, double time, bool withNotices) {
    const Settings& settings = shell_.preferences.settings();
    if (!playfield_ || playfield_->area() != area) {
        playfield_.emplace(shell_.graphics, area, skins_.current(), style());
        wallpaperGeneration_ = 0;
    }
    if (shell_.wallpaper.ready() && shell_.wallpaper.generation() != wallpaperGeneration_) {
        wallpaperGeneration_ = shell_.wallpaper.generation();
        playfield_->setBackground(shell_.wallpaper.picture());
        if (!shell_.wallpaper.problem().empty()) warnOnce({shell_.wallpaper.problem()});
    }
    const ChartInfo& info = map_->chart.info;
    PlayfieldExtras extras{
        .title = shell_.preferences.inChosenScript(info.title, info.titleUnicode),
        .subtitle = subtitle_,
        .pace = pace_,
        .hint = hint_,
        .keyStrokes = keyStrokes_,
        .rival = rival_,
        .standing = standing(),
        .opening = ceremonies_ == Ceremonies::None ? std::nullopt : std::optional(openingTime()),
        .titleCard = ceremonies_ == Ceremonies::Both,
        .paused = paused_,
        .countdown = countdown_,
        .speed = speed()};
    std::ranges::copy(laneKeys_, extras.laneKeys.begin());
    if (const Notices::Notice* notice = shell_.notices.shown(); notice && withNotices) {
        if (notice->text != notice_) toast_ = (notice_ = notice->text).translated();
        extras.toast = toast_;
    }
    if (settings.performanceOverlay) {
        refreshDiagnostics();
        extras.diagnostics = diagnostics_;
    }
    playfield_->setScrollSpeed(settings.scrollSpeed);
    playfield_->draw(buffer, *performance_, time + settings.visualOffset, extras);
}

void Stage::rearrangeHud() {
    if (playfield_) playfield_->rearrangeHud(skins_.current(), style());
}

void Stage::invalidate() {
    if (playfield_) playfield_->invalidate();
}

void Stage::refreshDiagnostics() {
    constexpr double kRefreshMs = 500;
    if (shell_.time.frameTime() < diagnosticsDue_) return;
    diagnosticsDue_ = shell_.time.frameTime() + kRefreshMs;
    // Lanes are sampled only while the player is the one who plays.
    diagnostics_ = tr(laneKeys_.front().empty() ? "stage.diagnostics" : "stage.diagnostics_keys",
                      formatFixed(shell_.time.framesPerSecond(), 0), formatFixed(shell_.time.workMs(), 2),
                      formatFixed(shell_.keys.samplesPerSecond(), 0));
}

std::string Stage::title() const {
    return shell_.preferences.nameOf(map_->chart.info);
}

}  // namespace koolkey
