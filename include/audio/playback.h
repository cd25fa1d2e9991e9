#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "audio/mixer.h"
#include "audio/sound_engine.h"

namespace koolkey {

// A program or a preview with its open files: what lasts from one play() to the next.
class LoadedProgram {
public:
    LoadedProgram(Program loaded, const LoadedProgram* earlier);
    explicit LoadedProgram(Preview preview);

    bool isPreview() const { return preview_.has_value(); }
    // For the decoding thread. Opens it on first use; null if there is no music that can be played.
    Decoder* music(const SystemCodecs& codecs);

    // For any thread but the audio thread. A sentence is passed on only once.
    void warn(const std::string& sentence);
    Warnings takeWarnings();

    const Program program;
    SampleBank bank;

private:
    void openMusic(const SystemCodecs& codecs);

    const std::optional<Preview> preview_;
    bool musicOpened_ = false;
    std::unique_ptr<Decoder> music_;
    std::mutex mutex_;
    Warnings warnings_;
    std::size_t warningsTaken_ = 0;
};

// One unbroken run through a program. A seek makes a new one, so no thread has to undo anything.
class Playback {
public:
    Playback(std::shared_ptr<LoadedProgram> loaded, std::uint64_t number, double fromMs,
             HitSoundTiming timing);

    // Each does a little work on its own thread, and returns false when there is none for now.
    bool decodeMusic(const SystemCodecs& codecs);
    bool loadSamples(const SystemCodecs& codecs);

    // From then on the mixer belongs to the audio thread.
    bool ready() const { return musicReady_ && samplesReady_; }
    Mixer& mixer() { return mixer_; }
    bool isPreview() const { return loaded_->isPreview(); }
    // For the decoding thread: the frame after the music's last, once it has been met.
    std::optional<std::int64_t> musicEnd() const { return musicEnd_; }

    const std::uint64_t id;
    const std::int64_t from;
    std::atomic<bool> cancelled = false;
    // The audio thread will not touch it again, so another may free it.
    std::atomic<bool> released = false;

private:
    std::shared_ptr<LoadedProgram> loaded_;
    MusicRing ring_;
    Mixer mixer_;
    bool musicSought_ = false;
    std::optional<std::int64_t> musicEnd_;
    std::atomic<bool> musicReady_;
    std::atomic<bool> samplesReady_ = false;
};

}  // namespace koolkey
