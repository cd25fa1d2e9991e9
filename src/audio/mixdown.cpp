#include "audio/mixdown.h"

#include "audio/codecs/wave_format.h"
#include "audio/playback.h"
#include "audio/track.h"
#include "base/fields.h"

namespace koolkey {
namespace {

constexpr int kMixFrameBytes = 4;
constexpr std::size_t kPcmFormatSize = 16;
constexpr int kMixHeaderRest = 36;  // After the RIFF size.
constexpr std::int64_t kMostWavFrames = (0xFFFF'FFFFLL - kMixHeaderRest) / kMixFrameBytes - kBlockFrames;
constexpr std::int64_t kBlocksBetweenLoads = 50;

bool scheduleReads(const SoundSchedule& schedule, const FileSystem& files,
                   const std::filesystem::path& path) {
    const auto isPath = [&](const Folder::File& file) {
        return file.disk && files.isSameFile(file.path, path);
    };
    return (schedule.music && isPath(*schedule.music)) ||
           std::ranges::any_of(schedule.sounds, isPath, &ScheduledSound::file);
}

// Returns the number of frames written.
Result<std::int64_t> writeMix(Playback& playback, std::int64_t silentFrames, const SystemCodecs& codecs,
                              FileWriter& out) {
    const std::int64_t headerBytes = std::ssize(mixWavHeader(0));
    Mixer& mixer = playback.mixer();
    std::int64_t written = 0;
    for (std::int64_t block = 0; written < kMostWavFrames; ++block) {
        if (block % kBlocksBetweenLoads == 0) {
            while (playback.decodeMusic(codecs) || playback.loadSamples(codecs)) continue;
        }
        std::int64_t frames = kBlockFrames;
        if (const auto musicEnd = playback.musicEnd(); musicEnd && !mixer.hasSoundsLeft()) {
            frames = std::min(frames, (*musicEnd > 0 ? *musicEnd : silentFrames) - written);
        }
        if (frames <= 0) break;
        MixBlock mix;
        mixer.render(mix, {});
        PcmBlock pcm;
        std::ranges::transform(mix, pcm.begin(), toPcm);
        const std::string_view bytes(reinterpret_cast<const char*>(pcm.data()), frames * kMixFrameBytes);
        if (const Status put = out.writeAt(headerBytes + written * kMixFrameBytes, bytes); !put)
            return put.error();
        written += frames;
    }
    return written;
}

}  // namespace

Status mixDown(SoundSchedule schedule, double silentMs, const SystemCodecs& codecs, const FileSystem& files,
               const std::filesystem::path& wav, Warnings& warnings) {
    const auto aboutOutput = [&wav](const Message& sentence) { return Error{named(utf8(wav), sentence)}; };
    if (scheduleReads(schedule, files, wav))
        return aboutOutput(Message::verbatim("This is one of the map's own sounds; choose another name."));
    // A play goes on without such music, but a script must not take a silent file for the song.
    if (schedule.music) {
        const auto music = openSound(*schedule.music, codecs);
        if (!music) return named(schedule.music->name, music.error());
    }
    const auto out = files.create(wav);
    if (!out) return aboutOutput(out.error().message);
    const auto loaded = std::make_shared<LoadedSchedule>(std::move(schedule), nullptr);
    Playback playback(loaded, 0, 0, HitSoundTiming::AtNoteTimes);
    const Result<std::int64_t> frames = writeMix(playback, frameAt(silentMs), codecs, **out);
    const Status written = frames ? (*out)->writeAt(0, mixWavHeader(*frames)) : frames.error();
    for (Message& sentence : loaded->takeWarnings()) warnings.push_back(std::move(sentence));
    if (!written) return aboutOutput(written.error().message);
    if (*frames >= kMostWavFrames)
        return aboutOutput(
            Message::verbatim("The sound is longer than a WAV file can hold, and was cut off."));
    return {};
}

std::string mixWavHeader(std::int64_t frames) {
    const auto dataBytes = static_cast<std::uint32_t>(frames * kMixFrameBytes);
    const WaveFormat format{WaveTag::Pcm, 2, kMixRate, kMixRate * kMixFrameBytes, kMixFrameBytes, 16};
    FieldWriter header;
    header.raw("RIFF").number(kMixHeaderRest + dataBytes).raw("WAVEfmt ");
    return header.text(format.bytes().substr(0, kPcmFormatSize)).raw("data").number(dataBytes).take();
}

}  // namespace koolkey
