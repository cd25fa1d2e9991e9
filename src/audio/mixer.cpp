#include "audio/mixer.h"

namespace koolkey {
namespace {

// As in the judge, a note further behind gives way to the next, and one further ahead is not hit.
constexpr double kPressReachBackMs = 85;
constexpr double kPressReachAheadMs = 140;
constexpr double kNextNoteNearMs = 2 * kPressReachAheadMs;
// Bounds the search for a lane's note where only other lanes have any.
constexpr std::ptrdiff_t kMostCuesSearched = 4096;

}  // namespace

Mixer::Mixer(const SoundSchedule& schedule, const SampleBank& bank, MusicRing& music, std::int64_t from,
             HitSoundTiming timing)
    : schedule_(schedule), bank_(bank), music_(music), timing_(timing), position_(from) {}

bool Mixer::playsByItself(const Cue& cue) const {
    if (cue.lane == Cue::kNoLane || timing_ == HitSoundTiming::AtNoteTimes) return true;
    return timing_ == HitSoundTiming::OnPressExceptKeySounds && schedule_.sounds[cue.sound].musical;
}

void Mixer::joinSoundsUnderWay() {
    for (; nextCue_ < schedule_.cues.size(); ++nextCue_) {
        const Cue& cue = schedule_.cues[nextCue_];
        const std::int64_t start = frameAt(cue.ms);
        if (start >= position_) return;
        if (playsByItself(cue) && start + bank_[cue.sound].length() > position_) startVoice(cue, start);
    }
}

std::optional<double> Mixer::noteForPress(int lane, double heardMs) {
    const std::vector<Cue>& cues = schedule_.cues;
    const auto inLane = [lane](const Cue& cue) { return cue.lane == lane; };
    auto open = std::ranges::lower_bound(cues, heardMs - kPressReachBackMs, {}, &Cue::ms);
    if (lastHitMs_[lane])
        open = std::max(open, std::ranges::upper_bound(cues, *lastHitMs_[lane], {}, &Cue::ms));

    const auto aheadEnd = open + std::min(kMostCuesSearched, cues.end() - open);
    const auto next = std::find_if(open, aheadEnd, inLane);
    if (next != aheadEnd && next->ms - heardMs <= kNextNoteNearMs) {
        if (next->ms - heardMs <= kPressReachAheadMs) lastHitMs_[lane] = next->ms;
        return next->ms;
    }
    const auto behind = std::make_reverse_iterator(open);
    const auto behindEnd = behind + std::min(kMostCuesSearched, open - cues.begin());
    if (const auto previous = std::find_if(behind, behindEnd, inLane); previous != behindEnd)
        return previous->ms;
    return next != aheadEnd ? std::optional(next->ms) : std::nullopt;
}

void Mixer::press(int lane, double heardMs) {
    const std::optional<double> noteMs = noteForPress(lane, heardMs);
    if (!noteMs) return;
    for (const Cue& cue : std::ranges::equal_range(schedule_.cues, *noteMs, {}, &Cue::ms)) {
        if (cue.lane == lane && !playsByItself(cue)) startVoice(cue, position_);
    }
}

void Mixer::startVoice(const Cue& cue, std::int64_t start) {
    if (voiceCount_ < voices_.size()) {
        voices_[voiceCount_++] = {&cue, start};
        return;
    }
    // The voice nearest its end will be missed least. The oldest might be a whole backing track.
    const auto endOf = [this](const Voice& voice) { return voice.start + bank_[voice.cue->sound].length(); };
    *std::ranges::min_element(voices_, {}, endOf) = {&cue, start};
}

std::int64_t Mixer::render(MixBlock& out, Volumes volumes) {
    MixBlock music;
    const std::int64_t late = music_.read(position_, music);
    applyMusicVolume(music, volumes.master * volumes.music);
    for (; nextCue_ < schedule_.cues.size(); ++nextCue_) {
        const Cue& cue = schedule_.cues[nextCue_];
        if (frameAt(cue.ms) >= position_ + kBlockFrames) break;
        if (playsByItself(cue)) startVoice(cue, frameAt(cue.ms));
    }
    out = music;
    addVoices(out, volumes);
    limiter_.apply(out, music);
    position_ += kBlockFrames;
    return late;
}

// A change is spread over the block, since a step would click.
void Mixer::applyMusicVolume(MixBlock& music, float gain) {
    const float from = musicGain_.value_or(gain);
    const float step = (gain - from) / static_cast<float>(music.size());
    for (int i = 0; i < 2 * kBlockFrames; ++i) music[i] *= from + step * static_cast<float>(i);
    musicGain_ = gain;
}

void Mixer::addVoices(MixBlock& out, Volumes volumes) {
    const std::int64_t position = position_;
    std::size_t kept = 0;
    for (const Voice voice : std::span(voices_).first(voiceCount_)) {
        Sample& sample = bank_[voice.cue->sound];
        const float volume = schedule_.sounds[voice.cue->sound].musical ? volumes.music : volumes.effects;
        const std::int64_t wait = std::max<std::int64_t>(voice.start - position, 0);
        sample.addTo(std::span(out).subspan(2 * wait), position + wait - voice.start,
                     voice.cue->gain * volume * volumes.master);
        // A sample that is not loaded yet keeps its place, and comes in when it is.
        const std::int64_t length = sample.length();
        if (length == Sample::kUnknownLength || voice.start + length > position + kBlockFrames) {
            voices_[kept++] = voice;
        }
    }
    voiceCount_ = kept;
}

}  // namespace koolkey
