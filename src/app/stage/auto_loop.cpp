#include "app/stage/auto_loop.h"

#include <cmath>

#include "play/autoplay.h"

namespace koolkey {

void AutoLoop::start(TimeSpan span) {
    scrubTo(span, span.from);
    playFrom(span.from);
}

void AutoLoop::scrubTo(TimeSpan span, Millis time) {
    constexpr double kSettleMs = 150;
    span_ = span;
    player_ = EdgePlayer(autoplayEdges(*stage_.played()));
    stage_.performance() = Performance(*stage_.played(), stage_.mods());
    show(time);
    shell_.sound.pause();
    silentUntil_ = shell_.machine.now() + kSettleMs;
}

void AutoLoop::update() {
    while (shell_.sound.pollEvent()) {
    }
    if (shell_.window.minimised) {
        if (!std::exchange(silentUntil_, shell_.machine.now())) shell_.sound.releaseFiles();
    } else if (silentUntil_) {
        if (shell_.machine.now() >= *silentUntil_) playFrom(time_);
    } else if (const double heard = stage_.shownTime(); heard > span_.to) {
        playFrom(span_.from);
    } else if (!still_) {
        // A change of offset may set the time back, which is not worth judging everything anew.
        time_ = heard;
        player_.playTo(stage_.performance(), static_cast<Millis>(std::floor(time_)));
    }
}

void AutoLoop::playFrom(double time) {
    silentUntil_.reset();
    if (!still_) show(time);
    stage_.playFrom(time, HitSoundTiming::AtNoteTimes);
}

void AutoLoop::show(double time) {
    time_ = time;
    player_.seek(stage_.performance(), static_cast<Millis>(std::floor(time)));
}

TimeSpan previewSpan(const Chart& chart) {
    constexpr Millis kShortestMs = 5000;
    constexpr Millis kAfterNoteMs = 80;
    constexpr Millis kAfterEndMs = 600;
    const Millis wanted = chart.info.previewTime >= 0 ? chart.info.previewTime : chart.lastEnd() / 5 * 2;
    const Millis earliest = std::min(wanted, chart.lastEnd() - kShortestMs);
    std::optional<Millis> first;
    for (const std::vector<Note>& lane : chart.timing) {
        const auto note = std::ranges::lower_bound(lane, earliest, {}, &Note::start);
        if (note != lane.end()) first = std::min(first.value_or(note->start), note->start);
    }
    return {first.value_or(earliest) + kAfterNoteMs, chart.lastEnd() + kAfterEndMs};
}

}  // namespace koolkey
