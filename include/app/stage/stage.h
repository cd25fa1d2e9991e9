#pragma once

#include <optional>
#include <set>

#include "app/map_syncer.h"
#include "app/shell.h"
#include "app/skins.h"
#include "chart/loaded_map.h"
#include "play/performance.h"
#include "render/playfield.h"
#include "ui/controls.h"

namespace koolkey {

// A map as it is heard, judged and drawn: what play, practice, replays and the settings preview share.
// Times are the judge's: real milliseconds of the played chart, with the player's offsets taken off.
class Stage {
public:
    static constexpr double kLeadInMs = 2000;

    Stage(Shell& shell, Skins& skins, MapSyncer& syncer, SharedMap map, const Mods& mods);

    // It can be neither heard nor drawn before this is true.
    bool prepare() { return skins_.prepare(); }
    // Starts a new performance, of the whole map or of the notes in `section`, which is in map time.
    void arrange(const Mods& mods, std::optional<TimeSpan> section = std::nullopt);
    // Loads what the map sounds like. At another rate than the mods', time runs slower or faster.
    void loadSound(Rate soundRate);
    // Within a play, so a lag that has been measured meanwhile is not taken.
    void reloadSound();
    void playFrom(double time, HitSoundTiming timing);
    // Where a play begins.
    double openingTime() const;
    // Where skipping the intro leads, if there is enough of it left at `time`.
    std::optional<double> skipTarget(double time) const;
    double timeAt(Instant instant) const { return timeOfSound(shell_.sound.songTimeAt(instant)); }
    // The time at which the current frame will be seen. Not for judging.
    double shownTime() const {
        return timeOfSound(shell_.sound.forecastSongTime(shell_.time.frameTime(), shell_.time.shownAt()));
    }
    double timeOfSound(double songMs) const { return (songMs - offsetMs_) * speed(); }
    double speed() const { return soundRate_.factor() / mods().rate.factor(); }
    // After a change of device or offset.
    void readOffsets();
    // As it was when the sound was loaded, or with the offset that the player has set since.
    MapSync sync() const;
    // Whether loading the sound again would move the music.
    bool syncIsStale() const { return currentSync().lagMs != loadedSync_.lagMs; }
    // The player's own or, until there is one, the lag that is being made up for.
    int songOffset() const;
    void chooseSetOffset(int ms);
    void forgetSetOffset();
    // The audio offset in use, without the set's own.
    int audioOffset() const { return audioOffsetMs_; }

    // Scroll speed, the set's offset and the overlay.
    void bindNudges(Controls& controls);
    // Each frame. Reports what is wrong with the map's files or the device, and takes that device's offset.
    void update();

    void setHint(std::string_view hint) { hint_ = hint; }
    // `lead` is an accuracyLead() over the rival.
    void setPace(std::optional<double> lead) { pace_ = lead; }
    // In a race the pace shows, even if the player's layout hides it.
    void setRival(std::string name, bool racing = false);
    // A whole play opens with a title card, and has a banner as it ends.
    enum class Ceremonies { None, Ending, Both };
    void setCeremonies(Ceremonies ceremonies) { ceremonies_ = ceremonies; }
    // Hides the title, score and counts. Call it before the first picture.
    void showLanesOnly() { lanesOnly_ = true; }
    // While it is paused or counts down, the lanes' keys are named again.
    void setPaused(bool paused, int countdown = 0);
    // Gives a replay from osu! its own keys, by which other games' rules judge it.
    void setOsuPlay(SharedOsuPlay osu);
    // From now on accuracy is Koolkey's, whichever rules the player has chosen.
    void keepOwnRules() { ownRules_ = true; }
    AccuracyRules rules() const;
    // Returns the accuracy and grade so far, by those rules.
    Standing standing();
    // They must last until others are set.
    void setKeyStrokes(const KeyStrokes* strokes) { keyStrokes_ = strokes; }
    void showLaneKeys(const Controls& controls);
    void draw(BackBuffer& buffer, const Rect& area, double time, bool withNotices);
    // After something else has drawn over the playfield.
    void invalidate();
    // After a change of settings or skin.
    void restyle() { playfield_.reset(); }
    // After a change of nothing but the display's parts.
    void rearrangeHud();
    // Of the last picture, from its corner.
    const HudLayout& hud() const { return playfield_->hud(); }

    const SharedMap& map() const { return map_; }
    const Mods& mods() const { return performance_->mods(); }
    const std::shared_ptr<const Chart>& played() const { return played_; }
    Performance& performance() { return *performance_; }
    std::string title() const;

private:
    void loadSound(Rate soundRate, const MapSync& sync);
    MapSync currentSync() const;
    // By how much the lag has moved what the player goes by, in real time.
    double loadedLagMs() const { return followsMusic_ ? loadedSync_.lagMs / soundRate_.factor() : 0; }
    void nudgeScrollSpeed(double by);
    void nudgeSetOffset(int by);
    void checkDevice();
    void warnOnce(Warnings warnings, std::string_view topic = {});
    void refreshDiagnostics();
    PlayfieldStyle style() const;

    Shell& shell_;
    Skins& skins_;
    MapSyncer& syncer_;
    SharedMap map_;
    std::shared_ptr<const Chart> played_;
    std::optional<Performance> performance_;
    SharedOsuPlay osu_;
    bool ownRules_ = false;
    std::optional<RulesetJudge> otherJudge_;
    AccuracyRules otherRules_ = AccuracyRules::Koolkey;
    Rate soundRate_;
    std::string deviceName_;
    int audioOffsetMs_ = 0;
    MapSync loadedSync_;
    bool followsMusic_ = true;  // Otherwise the key sounds, which no lag moves.
    double offsetMs_ = 0;
    bool deviceHasAnswered_ = false;
    Instant watchDeviceUntil_;
    std::set<std::string> warned_;

    std::optional<Playfield> playfield_;
    int wallpaperGeneration_ = 0;
    PerLane<std::string> laneKeys_;
    std::string subtitle_;
    std::string hint_;
    Message notice_;
    std::string toast_;
    std::optional<double> pace_;
    std::string rival_;
    bool racing_ = false;
    bool lanesOnly_ = false;
    Ceremonies ceremonies_ = Ceremonies::None;
    bool paused_ = false;
    int countdown_ = 0;
    const KeyStrokes* keyStrokes_ = nullptr;
    std::string diagnostics_;
    Instant diagnosticsDue_;
};

// Gives a starter song's Normal map, which has taps, chords and holds.
SharedMap starterMap(const EmbeddedFiles& embedded);
// The same mods, with a new shuffle for Random.
Mods reshuffled(Mods mods);

}  // namespace koolkey
