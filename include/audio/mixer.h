#pragma once

#include <atomic>
#include <optional>

#include "audio/frames.h"
#include "audio/limiter.h"
#include "audio/music_ring.h"
#include "audio/sample_bank.h"
#include "audio/sound_schedule.h"
#include "base/lanes.h"

namespace koolkey {

// Mixes a schedule from one frame onward. It never allocates, frees, locks, waits or touches a file.
class Mixer {
public:
    Mixer(const SoundSchedule& schedule, const SampleBank& bank, MusicRing& music, std::int64_t from,
          HitSoundTiming timing);

    // Takes up the sounds that began before the start. Call it first, once their lengths are known.
    void joinSoundsUnderWay();
    // Starts a note's sounds with the next block. `heardMs` is the time that the judge gives the press.
    void press(int lane, double heardMs);
    // Returns how many frames of music had not been decoded in time.
    std::int64_t render(MixBlock& out, Volumes volumes);

    // Returns the next frame to be mixed. Any thread may ask.
    std::int64_t position() const { return position_; }
    // Tells whether a cue is sounding or still to come.
    bool hasSoundsLeft() const { return voiceCount_ > 0 || nextCue_ < schedule_.cues.size(); }

private:
    struct Voice {
        const Cue* cue = nullptr;
        std::int64_t start = 0;
    };

    bool playsByItself(const Cue& cue) const;
    std::optional<double> noteForPress(int lane, double heardMs);
    void startVoice(const Cue& cue, std::int64_t start);
    void addVoices(MixBlock& out, Volumes volumes);
    void applyMusicVolume(MixBlock& music, float gain);

    const SoundSchedule& schedule_;
    const SampleBank& bank_;
    MusicRing& music_;
    HitSoundTiming timing_;
    std::atomic<std::int64_t> position_;
    std::size_t nextCue_ = 0;
    std::array<Voice, 128> voices_;
    std::size_t voiceCount_ = 0;
    PerLane<std::optional<double>> lastHitMs_;
    std::optional<float> musicGain_;
    Limiter limiter_;
};

}  // namespace koolkey
