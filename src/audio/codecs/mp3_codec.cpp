#include "audio/codecs/mp3_codec.h"

#include <algorithm>

#include "audio/codecs/wave_format.h"

namespace koolkey {
namespace {

constexpr std::int16_t kFaintestClipClick = 4096;

}  // namespace

std::unique_ptr<BlockCodec> openMp3Codec(const OpenCodec& open, const Mp3Header& format) {
    // This is the rest of MPEGLAYER3WAVEFORMAT. Padding "as needed" and no stated delay are both 0.
    std::string extra(12, '\0');
    putLittleEndian(extra, 0, 2, 1);                                        // wID: MPEG
    putLittleEndian(extra, 6, 2, static_cast<std::uint32_t>(format.size));  // nBlockSize
    putLittleEndian(extra, 8, 2, 1);                                        // nFramesPerBlock
    const WaveFormat wave{.tag = WaveTag::Mp3,
                          .channels = format.channels,
                          .sampleRate = static_cast<std::uint32_t>(format.sampleRate),
                          .bytesPerSecond = static_cast<std::uint32_t>(format.bitRate / 8),
                          .blockSize = 1,
                          .extra = extra};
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
