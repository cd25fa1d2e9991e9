#include "audio/codecs/mp3_codec.h"

#include <algorithm>
#include <array>

#include "audio/codecs/wave_format.h"
#include "base/fields.h"

namespace koolkey {
namespace {

constexpr std::int16_t kFaintestClipClick = 4096;

}  // namespace

std::unique_ptr<BlockCodec> openMp3Codec(const OpenCodec& open, const Mp3Header& format) {
    // MPEGLAYER3WAVEFORMAT goes on with wID, the two halves of fdwFlags, nBlockSize, nFramesPerBlock and
    // nCodecDelay.
    const std::array<std::uint16_t, 6> extra{1, 0, 0, static_cast<std::uint16_t>(format.size), 1, 0};
    const WaveFormat wave{.tag = WaveTag::Mp3,
                          .channels = format.channels,
                          .sampleRate = static_cast<std::uint32_t>(format.sampleRate),
                          .bytesPerSecond = static_cast<std::uint32_t>(format.bitRate / 8),
                          .blockSize = 1,
                          .extra = FieldWriter().number(extra).take()};
    return open(wave.bytes());
}

std::optional<Mp3Behaviour> measureMp3Codec(const OpenCodec& open, std::string_view clip) {
    const auto format = Mp3Header::parse(clip);
    const auto codec = format ? openMp3Codec(open, *format) : nullptr;
    if (!codec) return std::nullopt;

    std::vector<std::int16_t> pcm;
    bool steady = true;
    const auto feed = [&](std::string_view frame) {
        const std::size_t before = pcm.size();
        codec->decode(frame, pcm);
        const auto frameOfSamples = static_cast<std::size_t>(format->samples) * format->channels;
        steady = steady && (before == 0 || pcm.size() - before == frameOfSamples);
    };
    const std::string silence = silentMp3Frame(*format);
    for (int i = 0; i < kMp3LeadFrames; ++i) feed(silence);
    while (const auto header = Mp3Header::parse(clip)) {
        feed(clip.substr(0, header->size));
        clip.remove_prefix(std::min(header->size, clip.size()));
    }
    for (int i = 0; i < kMp3FlushFrames; ++i) feed(silence);

    const auto peak = std::ranges::max_element(pcm);
    if (peak == pcm.end() || *peak < kFaintestClipClick) return std::nullopt;
    const auto heardAt = static_cast<int>((peak - pcm.begin()) / format->channels);
    return Mp3Behaviour{.lag = heardAt - kMp3LeadFrames * format->samples - kMp3ClipClick, .steady = steady};
}

}  // namespace koolkey
