#pragma once

#include <memory>
#include <string>

#include "audio/decoder.h"
#include "audio/sound_schedule.h"
#include "base/time.h"

namespace koolkey {

constexpr const char* kDecodingThrew = "audio.no_memory";

// Frame 0 is the chart's time 0. `start.laterMs` is rounded to a whole frame of the file.
Result<std::unique_ptr<Decoder>> openSound(const Folder::File& file, const SystemCodecs& codecs,
                                           MusicStart start = {});

// Converts the source to the tempo and to the mixer's sample rate.
std::unique_ptr<Decoder> atTempo(std::unique_ptr<Decoder> source, Tempo tempo);

// Loops a track at the mixer's rate from `from` to its end, faded in and out. If that frame is negative or
// not in the track, the loop starts at 40% of it.
std::unique_ptr<Decoder> loopedExcerpt(std::unique_ptr<Decoder> track, std::int64_t from);

// Resamples the source to the mixer's rate and to `speed`, with the pitch following. Nothing is delayed, and
// what is read after a seek is exactly what reading up to there would give.
std::unique_ptr<Decoder> resampled(std::unique_ptr<Decoder> source, Rate speed);

// Time-stretches a source at the mixer's sample rate to `rate`, keeping its pitch. An attack at time t is
// heard once and unaltered, within 3 ms of t / rate.
std::unique_ptr<Decoder> stretched(std::unique_ptr<Decoder> source, Rate rate);

}  // namespace koolkey
