#pragma once

#include <memory>
#include <string>

#include "audio/decoder.h"
#include "audio/sound_schedule.h"

namespace koolkey {

constexpr const char* kDecodingThrew = "This sound could not be decoded; memory may be short.";

// Frame 0 is the chart's time 0. `start.laterMs` is rounded to a whole frame of the file.
Result<std::unique_ptr<Decoder>> openSound(const Folder::File& file, const SystemCodecs& codecs,
                                           MusicStart start = {});

// Converts the source to the tempo and to the mixer's sample rate.
std::unique_ptr<Decoder> atTempo(std::unique_ptr<Decoder> source, Tempo tempo);

// Loops a track at the mixer's rate from `from` to its end, faded in and out. If that frame is negative or
// not in the track, the loop starts at 40% of it.
std::unique_ptr<Decoder> loopedExcerpt(std::unique_ptr<Decoder> track, std::int64_t from);

}  // namespace koolkey
