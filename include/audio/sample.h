#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "audio/decoder.h"
#include "audio/sound_schedule.h"

namespace koolkey {

// A hit sound, key sound or sample event, decoded whole. One thread loads and unloads it while the mixer
// plays it, and neither waits for the other.
class Sample {
public:
    static constexpr std::int64_t kUnknownLength = -1;

    // `tempo` is the music's for a musical sound, and the natural one for any other.
    Sample(Folder::File file, Tempo tempo) : file_(std::move(file)), tempo_(tempo) {}

    // Any thread may call these.
    const Folder::File& file() const { return file_; }
    bool soundsTheSameAt(Tempo tempo) const;
    std::int64_t length() const { return length_; }
    // Adds its frames from `frame` on, as far as they reach. Adds nothing while it is not loaded.
    void addTo(std::span<float> stereo, std::int64_t frame, float gain);

    // Only the loader thread calls the rest. `open` finds the length, and returns null for a bad file.
    std::unique_ptr<Decoder> open(const SystemCodecs& codecs);
    void load(Decoder& opened);
    // Loads the sample as silence, with a warning.
    void refuse(const Message& sentence);
    // Does nothing if the mixer is reading it just then.
    void tryUnload();
    bool loaded() const { return readers_ != kUnloaded; }
    // Returns the memory that the sample takes when it is loaded.
    std::int64_t bytes() const { return std::max<std::int64_t>(length_, 0) * channels_ * 2; }
    const Message& warning() const { return warning_; }

private:
    static constexpr int kUnloaded = -1;

    void foldToMonoIfAlike();

    const Folder::File file_;
    const Tempo tempo_;
    std::atomic<bool> brief_ = false;
    std::atomic<std::int64_t> length_ = kUnknownLength;
    std::atomic<int> readers_ = kUnloaded;
    std::vector<std::int16_t> pcm_;
    int channels_ = 2;
    Message warning_;
};

}  // namespace koolkey
