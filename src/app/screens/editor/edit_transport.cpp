#include "app/screens/editor/edit_transport.h"

#include "app/stage/map_sound.h"
#include "audio/metronome.h"
#include "play/mods.h"

namespace koolkey {

SoundSchedule EditTransport::schedule() const {
    Shell& shell = desk_.shell;
    const Tempo tempo{rate, shell.preferences.settings().keepPitch};
    const Folder builtIn = shell.embedded.folder("resources/sounds");
    SoundSchedule heard{.tempo = tempo};
    // Of the map's own sounds, only those that are part of its music play.
    if (const std::shared_ptr<const Chart>& chart = desk_.review().chart) {
        Warnings ignored;
        heard = mapSchedule(applyMods(*chart, {.rate = rate}), tempo, desk_.folder(), {}, {}, ignored);
        std::erase_if(heard.cues, [&](const Cue& cue) { return !heard.sounds[cue.sound].musical; });
    }
    if (desk_.music()) heard.music = *desk_.music();
    heard.musicStart = {.laterMs = desk_.lagMs()};

    const auto tick = static_cast<std::uint32_t>(heard.sounds.size());
    heard.sounds.push_back({*builtIn.find("normal-hitnormal.ogg"), true});
    heard.sounds.push_back(metronomeSchedule(0, 0).sounds.front());
    std::optional<Millis> row;
    for (const EditNote& note : ticks ? std::span(desk_.session.notes()) : std::span<const EditNote>()) {
        if (std::exchange(row, note.start) == note.start) {
            heard.cues.back().gain += 0.15F;
        } else {
            heard.cues.push_back({.ms = note.start / rate.factor(), .sound = tick, .gain = 0.55F});
        }
    }
    constexpr double kClosestClicksMs = 100;
    const BeatGrid& grid = desk_.session.grid();
    const TimeSpan reach = desk_.session.reach();
    for (double beat = grid.nearest(reach.from, 1); metronome && beat < reach.to;
         beat = grid.step(beat + kClosestClicksMs, 1, 1)) {
        const bool bar = std::abs(grid.nearest(beat, kBarSnap) - beat) < kOnGridMs;
        heard.cues.push_back({.ms = beat / rate.factor(), .sound = tick + 1, .gain = bar ? 0.6F : 0.3F});
    }
    std::ranges::stable_sort(heard.cues, {}, &Cue::ms);
    return heard;
}

void EditTransport::play() {
    constexpr double kRunUpMs = 10;
    Shell& shell = desk_.shell;
    if (!playing_ && desk_.session.grid().step(desk_.session.cursor(), 1, 1) >= desk_.session.reach().to)
        desk_.session.seek(0);
    from_ = desk_.session.cursor();
    tempos_ = desk_.session.grid().tempos();
    offsetMs_ = shell.preferences.audioOffset(shell.sound.deviceStatus().name);
    shell.sound.load(schedule());
    shell.sound.play(from_ / rate.factor() - kRunUpMs, HitSoundTiming::AtNoteTimes);
    playing_ = true;
}

void EditTransport::pause() {
    desk_.shell.sound.pause();
    if (std::exchange(playing_, false)) desk_.session.seek(desk_.session.cursor());
}

void EditTransport::update() {
    Shell& shell = desk_.shell;
    if (!playing_) return;
    if (tempos_ != desk_.session.grid().tempos()) return play();
    shell.notices.warn(shell.sound.takeWarnings());
    const double time = mapTimeOf(shell.sound.forecastSongTime(shell.time.frameTime(), shell.time.shownAt()));
    desk_.session.seekExactly(std::max(time, from_));
    if (time > desk_.session.reach().to || shell.window.minimised) pause();
}

double EditTransport::timeAt(Instant instant) const {
    return playing_ ? mapTimeOf(desk_.shell.sound.songTimeAt(instant)) : desk_.session.cursor();
}

void NoteEntry::beginTake(bool together) {
    down_ = {};
    together_ = together;
    gesture_ = desk_.session.newGesture();
}

EditNote NoteEntry::noteOf(int lane, Instant now) const {
    // A finger that taps stays down for up to about this long.
    constexpr double kLongestTapMs = 220;
    const EditSession& session = desk_.session;
    const Press& press = *down_[lane];
    const double time = transport_.timeAt(now);
    const double end = !press.live ? time
                       : now - press.at < kLongestTapMs
                           ? press.time
                           : std::max(session.grid().nearest(time, session.snap()), press.time);
    return {roundToInt(std::min(press.time, end)), lane, roundToInt(std::max(press.time, end))};
}

void NoteEntry::onEdge(int lane, const KeyEdge& edge) {
    EditSession& session = desk_.session;
    if (edge.down) {
        // A chord is one step.
        if (!together_ && pending().empty()) gesture_ = session.newGesture();
        const double time = transport_.timeAt(edge.sampledAt);
        const bool live = transport_.playing();
        down_[lane] = Press{live ? session.grid().nearest(time, session.snap()) : time, edge.sampledAt, live};
        return;
    }
    if (!down_[lane]) return;
    EditNote note = noteOf(lane, edge.sampledAt);
    const bool live = std::exchange(down_[lane], std::nullopt)->live;
    const std::optional<EditNote> there = session.noteAt(lane, note.start);
    if (there && std::abs(there->start - note.start) <= kOnGridMs) {
        if (note.end == note.start && !live) session.replace({*there}, {}, gesture_);
        if (note.end == note.start) return;
        note.source = there->source;
    }
    session.replace({}, {note}, gesture_);
}

EditNotes NoteEntry::pending() const {
    EditNotes notes;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (down_[lane]) notes.push_back(noteOf(lane, desk_.shell.time.frameTime()));
    }
    return notes;
}

}  // namespace koolkey
