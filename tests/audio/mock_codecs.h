#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "audio/codecs/mp3_codec.h"
#include "audio/codecs/wave_format.h"
#include "support/code_pages.h"

// A mock MP3 has real headers and a real bit reservoir, but a frame's only content is its number. The mock
// codec turns that into a known signal, provided that it was fed as a real codec must be.
namespace koolkey::test {

constexpr std::uint32_t kMpeg1Stereo = 0xFFFB9400;  // 48 kHz, 128 kbit/s: 384 bytes.
constexpr std::uint32_t kMpeg1WithCrc = 0xFFFA9400;
constexpr std::uint32_t kMpeg2Mono = 0xFFF344C0;  // 24 kHz, 32 kbit/s: 96 bytes.
// In the side information: 0 for silence, 1 for sound, more for a frame that the codec rejects.
constexpr std::size_t kMockContentOffset = 2;

inline std::int16_t mockMp3Sample(std::int64_t raw) {
    return static_cast<std::int16_t>(raw == kMp3ClipClick ? 30000 : raw * 7 % 4001 - 2000);
}

inline Mp3Header mp3HeaderOf(std::uint32_t bits) {
    std::string bytes;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(bits >> shift);
    return *Mp3Header::parse(bytes);
}

inline std::string mockMp3(std::uint32_t bits, std::size_t frames, bool variableRate = false) {
    std::string file;
    std::vector<std::size_t> mainData;  // The offset of each of its bytes.
    for (std::size_t number = 0; number < frames; ++number) {
        const auto rateIndex = static_cast<std::uint32_t>(2 + number * 7 % 13);
        const Mp3Header header = mp3HeaderOf(variableRate ? (bits & ~0xF000U) | rateIndex << 12 : bits);
        const std::size_t reservoir = std::min(header.largestReservoir(), mainData.size() - 2 * number);
        const std::size_t content = mainData.size() - reservoir;
        std::string frame = silentMp3Frame(header);
        muteMp3Frame(frame, header, reservoir);
        frame[header.sideInfoOffset() + kMockContentOffset] = 1;
        file += frame;
        for (std::size_t left = header.mainDataSize(); left > 0; --left)
            mainData.push_back(file.size() - left);
        file[mainData[content]] = static_cast<char>(number);
        file[mainData[content + 1]] = static_cast<char>(number >> 8);
    }
    return file;
}

struct Mp3Quirks {
    std::size_t delay = 0;    // Samples of silence put in front.
    int swallowedFrames = 0;  // Ignored at the start.
    std::size_t heldFrames = 0;
    std::size_t framesAtOnce = 1;
};

class MockMp3Codec final : public BlockCodec {
public:
    explicit MockMp3Codec(Mp3Quirks quirks) : quirks_(quirks), ready_(quirks.delay) {}

    void decode(std::string_view frame, std::vector<std::int16_t>& samples) override {
        const Mp3Header header = Mp3Header::parse(frame).value();
        if (quirks_.swallowedFrames-- > 0 || !take(frame, header)) return;
        const std::size_t batch = quirks_.framesAtOnce * header.samples;
        if (ready_.size() < quirks_.delay + quirks_.heldFrames * header.samples + batch) return;
        for (std::size_t i = 0; i < batch; ++i) {
            for (int channel = 0; channel < header.channels; ++channel) samples.push_back(ready_.front());
            ready_.pop_front();
        }
    }

private:
    bool take(std::string_view frame, const Mp3Header& header) {
        const std::size_t earlier = mainData_.size();
        const std::size_t needed = reservoirNeededBy(frame, header);
        mainData_ += frame.substr(header.size - header.mainDataSize());
        const std::uint32_t content = byteAt(frame, header.sideInfoOffset() + kMockContentOffset);
        if (needed > earlier || content > 1) return false;
        const std::int64_t number =
            content ? std::int64_t{littleEndianAt(mainData_, earlier - needed, 2)} : -1;
        framesInARow_ = number == previous_ + 1 ? framesInARow_ + 1 : 1;
        previous_ = number;
        const bool warm = content && framesInARow_ > std::min<std::int64_t>(number, 2);
        for (int i = 0; i < header.samples; ++i) {
            ready_.push_back(warm ? mockMp3Sample(number * header.samples + i) : std::int16_t{0});
        }
        return true;
    }

    Mp3Quirks quirks_;
    std::deque<std::int16_t> ready_;
    std::string mainData_;
    std::int64_t previous_ = -1;
    std::int64_t framesInARow_ = 0;
};

// For packed WAV: each byte becomes one sample, or two for ADPCM.
class MockWavCodec final : public BlockCodec {
public:
    explicit MockWavCodec(int samplesPerByte) : samplesPerByte_(samplesPerByte) {}

    void decode(std::string_view block, std::vector<std::int16_t>& samples) override {
        for (const char byte : block) {
            samples.insert(samples.end(), samplesPerByte_, std::int16_t{static_cast<unsigned char>(byte)});
        }
    }

private:
    std::size_t samplesPerByte_;
};

inline SystemCodecs mockCodecs(Mp3Quirks quirks = {}) {
    const OpenCodec open = [quirks](std::string_view bytes) -> std::unique_ptr<BlockCodec> {
        const WaveFormat format = WaveFormat::parse(bytes);
        if (format.tag == WaveTag::Mp3) return std::make_unique<MockMp3Codec>(quirks);
        return std::make_unique<MockWavCodec>(format.bitsPerSample == 4 ? 2 : 1);
    };
    const auto mpeg1 = measureMp3Codec(open, mockMp3(kMpeg1Stereo, 4));
    const auto mpeg2 = measureMp3Codec(open, mockMp3(kMpeg2Mono, 7));
    return {open, [=](MpegVersion version) { return version == MpegVersion::One ? mpeg1 : mpeg2; },
            decodeForTests};
}

}  // namespace koolkey::test
