#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "audio/mixer.h"
#include "audio/sound_engine.h"

namespace koolkey {

// A schedule or a preview with its decoder and samples, which last from one play() to the next.
class LoadedSchedule {
public:
    LoadedSchedule(SoundSchedule loaded, const LoadedSchedule* earlier);
    explicit LoadedSchedule(Preview preview);

    bool isPreview() const { return preview_.has_value(); }
    // Only the music thread calls these four. music() opens the file if it is closed, and returns null if
    // there is no music that can be played.
    Decoder* music(const SystemCodecs& codecs);
    bool musicIsOpen() const { return music_ != nullptr; }
    void closeMusic();
    // Closes the file with a warning. It is not opened again until after closeMusic().
    void failMusic();

    // Any thread but the audio thread may call these two. A warning is passed on only once.
    void warn(const Message& sentence);
    Warnings takeWarnings();

    const SoundSchedule schedule;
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

// One unbroken run through a schedule. A seek makes a new one, so no thread has to undo anything.
class Playback {
public:
    Playback(std::shared_ptr<LoadedSchedule> loaded, std::uint64_t number, double fromMs,
             HitSoundTiming timing);

    // Each does a little work on its loader thread, and returns false when there is none for now. A file
    // whose decoding throws becomes silence and a warning.
    bool decodeMusic(const SystemCodecs& codecs);
    bool loadSamples(const SystemCodecs& codecs);

    // Once this is true, the mixer belongs to the audio thread.
    bool ready() const { return musicReady_ && samplesReady_; }
    Mixer& mixer() { return mixer_; }
    bool isPreview() const { return loaded_->isPreview(); }
    const std::shared_ptr<LoadedSchedule>& loaded() const { return loaded_; }
    // Returns the frame after the music's last, once it is known. Only the music thread may ask.
    std::optional<std::int64_t> musicEnd() const { return musicEnd_; }

    const std::uint64_t id;
    const std::int64_t from;
    std::atomic<bool> cancelled = false;
    // The audio thread will not touch it again, so another may free it.
    std::atomic<bool> released = false;

private:
    void fillRing(const SystemCodecs& codecs);

    std::shared_ptr<LoadedSchedule> loaded_;
    MusicRing ring_;
    Mixer mixer_;
    bool musicSought_ = false;
    std::optional<std::int64_t> musicEnd_;
    std::atomic<bool> musicReady_;
    std::atomic<bool> samplesReady_ = false;
};

}  // namespace koolkey
