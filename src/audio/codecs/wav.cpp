#include <algorithm>

#include "audio/codecs/block_decoder.h"
#include "audio/codecs/formats.h"
#include "audio/codecs/wave_format.h"
#include "base/fields.h"

namespace koolkey {
namespace {

constexpr const char* kDamagedWavHeader = "audio.wav_damaged";
constexpr std::int64_t kWavFramesAtOnce = 2048;
constexpr std::uint64_t kPlainWavHeaderSize = 44;

using SampleReader = void (*)(const char* bytes, std::span<float> samples);

template <std::size_t Width>
void readIntegerSamples(const char* bytes, std::span<float> samples) {
    // Only 8-bit samples are unsigned.
    constexpr std::uint32_t kSignFlip = Width == 1 ? 0x80000000 : 0;
    for (float& sample : samples) {
        const std::uint32_t bits = littleEndianAt({std::exchange(bytes, bytes + Width), Width}, 0, Width)
                                   << (32 - 8 * Width);
        sample = static_cast<float>(static_cast<std::int32_t>(bits ^ kSignFlip)) * 0x1p-31F;
    }
}

template <class Real>
void readFloatSamples(const char* bytes, std::span<float> samples) {
    for (float& sample : samples) {
        sample = static_cast<float>(numberAt<Real>(bytes));
        bytes += sizeof(Real);
    }
    makeSamplesSafe(samples);
}

// Some files pad 24 bits to 32 and say so only in the block size; in others the block size is just wrong.
int bytesPerSample(const WaveFormat& format) {
    return format.bitsPerSample == 24 && format.blockSize == 4 * format.channels
               ? 4
               : (format.bitsPerSample + 7) / 8;
}

SampleReader sampleReaderFor(const WaveFormat& format) {
    const int width = bytesPerSample(format);
    if (format.tag == WaveTag::Float) {
        if (width == sizeof(float)) return readFloatSamples<float>;
        return width == sizeof(double) ? readFloatSamples<double> : SampleReader{};
    }
    switch (width) {
        case 1: return readIntegerSamples<1>;
        case 2: return readIntegerSamples<2>;
        case 3: return readIntegerSamples<3>;
        case 4: return readIntegerSamples<4>;
        default: return nullptr;
    }
}

class PcmWavDecoder final : public BlockDecoder {
public:
    PcmWavDecoder(ByteWindow data, const WavChunks& chunks)
        : BlockDecoder(static_cast<int>(chunks.format->sampleRate)),
          data_(std::move(data)),
          readSamples_(sampleReaderFor(*chunks.format)),
          channels_(chunks.format->channels),
          frameSize_(channels_ * bytesPerSample(*chunks.format)) {
        if (chunks.cutShort) warn(msg(kAudioCutShort));
    }

    std::int64_t length() const override { return static_cast<std::int64_t>(data_.size() / frameSize_); }

private:
    void restartBefore(std::int64_t frame) override { next_ = frame; }

    bool decodeBlock(Block& block) override {
        const std::string_view bytes = data_.at(next_ * frameSize_, kWavFramesAtOnce * frameSize_);
        block.start = next_;
        block.stereo.resize(bytes.size() / frameSize_ * channels_);
        readSamples_(bytes.data(), block.stereo);
        foldToStereo(block.stereo, channels_, SpeakerOrder::Wav);
        next_ = block.end();
        if (block.stereo.empty() && next_ < length()) warn(msg(kAudioCutShort));
        return !block.stereo.empty();
    }

    ByteWindow data_;
    SampleReader readSamples_;
    int channels_;
    std::size_t frameSize_;
    std::int64_t next_ = 0;
};

// Bytes that decode by themselves, so that any run of them can be sought to.
struct WavPacking {
    std::int64_t bytes = 0;
    std::int64_t frames = 0;
    std::int64_t samplesPerByte = 0;

    std::int64_t framesIn(std::uint64_t size, int channels) const {
        const auto rest = static_cast<std::int64_t>(size % bytes);
        const std::int64_t missing = ((bytes - rest) * samplesPerByte + channels - 1) / channels;
        return static_cast<std::int64_t>(size / bytes) * frames +
               (rest ? std::max<std::int64_t>(frames - missing, 0) : 0);
    }
};

WavPacking packingOf(const WaveFormat& format) {
    if (format.tag == WaveTag::ALaw || format.tag == WaveTag::MuLaw) {
        return {kWavFramesAtOnce * format.channels, kWavFramesAtOnce, 1};
    }
    return {format.blockSize, littleEndianAt(format.extra, 0, 2), 2};
}

class CodecWavDecoder final : public BlockDecoder {
public:
    CodecWavDecoder(ByteWindow data, const WavChunks& chunks, std::unique_ptr<BlockCodec> codec)
        : BlockDecoder(static_cast<int>(chunks.format->sampleRate)),
          data_(std::move(data)),
          codec_(std::move(codec)),
          channels_(chunks.format->channels),
          packing_(packingOf(*chunks.format)),
          length_(packing_.framesIn(data_.size(), channels_)) {
        // The stated length is believed only where it trims the last block's padding.
        if (chunks.statedFrames > std::max<std::int64_t>(length_ - packing_.frames, 0)) {
            length_ = std::min(length_, chunks.statedFrames);
        }
        if (chunks.cutShort) warn(msg(kAudioCutShort));
    }

    std::int64_t length() const override { return length_; }

private:
    void restartBefore(std::int64_t frame) override { nextBlock_ = frame / packing_.frames; }

    bool decodeBlock(Block& block) override {
        block.start = nextBlock_ * packing_.frames;
        if (block.start >= length_) return false;
        packed_ = data_.at(nextBlock_++ * packing_.bytes, packing_.bytes);
        packed_.resize(packing_.bytes);
        pcm_.clear();
        codec_->decode(packed_, pcm_);
        if (pcm_.empty()) warn(msg(kAudioDamaged));
        pcm_.resize(std::min(packing_.frames, length_ - block.start) * channels_);
        pcmToStereo(pcm_, channels_, block.stereo);
        return true;
    }

    ByteWindow data_;
    std::unique_ptr<BlockCodec> codec_;
    int channels_;
    WavPacking packing_;
    std::int64_t length_;
    std::int64_t nextBlock_ = 0;
    std::string packed_;
    std::vector<std::int16_t> pcm_;
};

Result<std::unique_ptr<Decoder>> openPcmWav(ByteWindow data, const WavChunks& chunks) {
    if (!sampleReaderFor(*chunks.format)) {
        return Error{msg("audio.wav_sample_size", chunks.format->bitsPerSample)};
    }
    return std::make_unique<PcmWavDecoder>(std::move(data), chunks);
}

Result<std::unique_ptr<Decoder>> openCodecWav(ByteWindow data, const WavChunks& chunks,
                                              const SystemCodecs& codecs, const std::string& name) {
    WaveFormat format = *chunks.format;
    const WavPacking packing = packingOf(format);
    // Codecs trust these figures with their buffers.
    if (packing.frames == 0 || packing.frames * format.channels > packing.bytes * packing.samplesPerByte) {
        return Error{msg(kDamagedWavHeader)};
    }
    // The rate plays no part in decoding, but some codecs take only the usual ones.
    format.sampleRate = 44100;
    format.bytesPerSecond = static_cast<std::uint32_t>(format.sampleRate * packing.bytes / packing.frames);
    auto codec = codecs.open ? codecs.open(format.bytes()) : nullptr;
    if (!codec) return Error{msg("audio.no_wav_codec", name)};
    return std::make_unique<CodecWavDecoder>(std::move(data), chunks, std::move(codec));
}

std::string nameOfWaveTag(WaveTag tag) {
    switch (const auto number = static_cast<unsigned>(tag)) {
        case 0x0031: return "GSM";
        case 0x00FF:
        case 0x1610: return "AAC";
        case 0x0160:
        case 0x0161:
        case 0x0162: return "WMA";
        case 0x2000: return "AC-3";
        case 0x6750:
        case 0x6751:
        case 0x6770:
        case 0x6771: return "Vorbis-in-WAV";
        case 0xF1AC: return "FLAC-in-WAV";
        default: return "WAV #" + std::to_string(number);
    }
}

}  // namespace

Result<std::unique_ptr<Decoder>> openWav(ByteWindow bytes, const SystemCodecs& codecs, Mp3Zero zero) {
    const WavChunks chunks = readWavChunks(bytes);
    if (chunks.dataSize == 0 && (!chunks.lostTrack || bytes.size() <= kPlainWavHeaderSize))
        return emptyAudio();
    if (!chunks.format || chunks.lostTrack) return Error{msg(kDamagedWavHeader)};
    ByteWindow whole = bytes.part(0, bytes.size());
    bytes.narrow(chunks.dataOffset, chunks.dataSize);

    // These two carry their own format. Vorbis goes by several tags.
    const WaveTag tag = chunks.format->tag;
    if (tag == WaveTag::Mp3 || tag == WaveTag::Mpeg) return openMp3(std::move(bytes), codecs, zero);
    if (bytes.at(0, 6) == std::string_view("OggS\0\2", 6)) return openOggVorbis(std::move(bytes));

    if (const Status usable = checkAudioFormat(chunks.format->sampleRate, chunks.format->channels); !usable) {
        return usable.error();
    }
    switch (tag) {
        case WaveTag::Pcm:
        case WaveTag::Float: return openPcmWav(std::move(bytes), chunks);
        case WaveTag::ALaw: return openCodecWav(std::move(bytes), chunks, codecs, "A-law");
        case WaveTag::MuLaw: return openCodecWav(std::move(bytes), chunks, codecs, "mu-law");
        case WaveTag::MicrosoftAdpcm:
        case WaveTag::ImaAdpcm: return openCodecWav(std::move(bytes), chunks, codecs, "ADPCM");
        default: return openWithSystem(std::move(whole), nameOfWaveTag(tag), codecs);
    }
}

}  // namespace koolkey
