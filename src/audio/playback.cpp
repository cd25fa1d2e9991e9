#include "audio/playback.h"

#include "audio/track.h"

namespace koolkey {
namespace {

// This much must be decoded before the sound starts. Decoding is far faster than playing.
constexpr std::int64_t kMusicBeforeStart = framesIn(250);
constexpr std::int64_t kSamplesBeforeStart = framesIn(500);
// With this much silence first, the music can be opened meanwhile.
constexpr std::int64_t kLeadInToOpenMusic = framesIn(1000);
constexpr std::int64_t kSamplesAhead = framesIn(3000);

}  // namespace

LoadedSchedule::LoadedSchedule(SoundSchedule loaded, const LoadedSchedule* earlier)
    : schedule(std::move(loaded)), bank(schedule, earlier ? &earlier->bank : nullptr, {}) {}

LoadedSchedule::LoadedSchedule(Preview preview) : bank(schedule, nullptr, {}), preview_(std::move(preview)) {}

Decoder* LoadedSchedule::music(const SystemCodecs& codecs) {
    if (!std::exchange(musicOpened_, true)) openMusic(codecs);
    return music_.get();
}

void LoadedSchedule::closeMusic() {
    music_.reset();
    musicOpened_ = false;
}

void LoadedSchedule::failMusic() {
    music_.reset();
    if (schedule.music) warn(named(schedule.music->name, msg(kDecodingThrew)));
}

void LoadedSchedule::openMusic(const SystemCodecs& codecs) {
    if (preview_) {
        const Folder folder = preview_->folder();
        const Folder::File* file = folder.find(preview_->audioFile, {".mp3", ".ogg", ".wav", ".flac"});
        if (!file) return;
        const std::int64_t from = frameAt(preview_->fromMs / preview_->tempo.rate.factor());
        auto source = openSound(*file, codecs);
        if (source) music_ = loopedExcerpt(atTempo(std::move(*source), preview_->tempo), from);
    } else if (schedule.music) {
        auto source = openSound(*schedule.music, codecs, schedule.musicStart);
        if (!source) return warn(named(schedule.music->name, source.error()).message);
        music_ = atTempo(std::move(*source), schedule.tempo);
    }
}

void LoadedSchedule::warn(const Message& sentence) {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::find(warnings_, sentence) == warnings_.end()) warnings_.push_back(sentence);
}

Warnings LoadedSchedule::takeWarnings() {
    const std::scoped_lock lock(mutex_);
    const auto taken = static_cast<std::ptrdiff_t>(std::exchange(warningsTaken_, warnings_.size()));
    return {warnings_.begin() + taken, warnings_.end()};
}

Playback::Playback(std::shared_ptr<LoadedSchedule> loaded, std::uint64_t number, double fromMs,
                   HitSoundTiming timing)
    : id(number),
      from(frameAt(fromMs)),
      loaded_(std::move(loaded)),
      ring_(from),
      mixer_(loaded_->schedule, loaded_->bank, ring_, from, timing),
      musicReady_(from <= -kLeadInToOpenMusic) {}

bool Playback::decodeMusic(const SystemCodecs& codecs) {
    if (!ring_.hasRoom()) return false;
    try {
        fillRing(codecs);
    } catch (...) {
        loaded_->failMusic();
    }
    return true;
}

void Playback::fillRing(const SystemCodecs& codecs) {
    Decoder* music = musicEnd_ ? nullptr : loaded_->music(codecs);
    // Silence is not worth keeping the device busy for.
    if (!music && !musicEnd_ && isPreview()) cancelled = true;
    const std::int64_t at = ring_.written();
    if (music && !std::exchange(musicSought_, true)) music->seek(at);
    const std::int64_t reached = at + static_cast<std::int64_t>(ring_.write(music));
    if (!musicEnd_ && reached < ring_.written()) musicEnd_ = reached;
    if (music && !isPreview() && !music->warning().empty()) {
        loaded_->warn(named(loaded_->schedule.music->name, music->warning()));
    }
    // Windows will not move or delete a folder while a file in it is open.
    if (music && musicEnd_) loaded_->closeMusic();
    if (ring_.written() >= from + kMusicBeforeStart) musicReady_ = true;
}

bool Playback::loadSamples(const SystemCodecs& codecs) {
    SampleBank& bank = loaded_->bank;
    const std::int64_t position = mixer_.position();
    bool worked = true;
    if (samplesReady_) {
        worked = bank.loadOneDue(position, position + kSamplesAhead, codecs) ||
                 bank.loadOneAhead(position, codecs);
    } else if (!bank.loadOneDue(position, position + kSamplesBeforeStart, codecs)) {
        mixer_.joinSoundsUnderWay();
        samplesReady_ = true;
    }
    for (const Message& sentence : bank.takeWarnings()) loaded_->warn(sentence);
    return worked;
}

}  // namespace koolkey
