#pragma once

#include "audio/decoder.h"
#include "base/stop_token.h"
#include "editor/beat_grid.h"
#include "maker/editing.h"

namespace koolkey {

// How loud the music is in each short step from its start, from 0 to 255 for its loudest.
struct Waveform {
    static constexpr double kStepMs = 4;

    std::vector<std::uint8_t> body;
    std::vector<std::uint8_t> treble;  // Attacks stand out in it even where the music is loud throughout.

    double lengthMs() const { return kStepMs * static_cast<double>(body.size()); }
};

Waveform waveformOf(Decoder& music, const StopToken& stop = {});

// What the maker hears in a song under a map's timing. Times are the map's.
struct Hearing {
    // The first hearing measures the lag. Later ones must be given it, or a shift of the map would shift the
    // music along and so mend nothing.
    Hearing(std::shared_ptr<const SongFeatures> song, const BeatGrid& grid,
            std::optional<double> lag = std::nullopt);

    bool hasSoundAt(double ms) const;

    std::shared_ptr<const SongFeatures> features;
    std::vector<TempoPoint> tempos;
    SongAnalysis analysis;
    double lagMs = 0;  // The sounds come so long after their notes in the music's file.
    std::vector<HeardSound> sounds;
};

}  // namespace koolkey
