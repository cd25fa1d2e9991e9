#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include "audio/codecs/ogg.h"
#include "audio/codecs/wave_format.h"
#include "audio/decoder.h"
#include "support/decode_files.h"

// Hand-made and spoilt audio files, for tests and fuzz targets.
namespace koolkey::test {

inline void putLittleEndian(std::string& bytes, std::size_t offset, std::size_t width, std::uint32_t value) {
    for (std::size_t i = 0; i < width; ++i) bytes[offset + i] = static_cast<char>(value >> (8 * i));
}

inline std::string riffChunk(std::string_view name, std::string_view body) {
    std::string chunk = std::string(name) + "size" + std::string(body) + std::string(body.size() % 2, '\0');
    putLittleEndian(chunk, 4, 4, static_cast<std::uint32_t>(body.size()));
    return chunk;
}

inline std::string riffFile(const std::string& chunks) {
    return riffChunk("RIFF", "WAVE" + chunks);
}

inline std::string formatChunk(WaveTag tag, int channels, int bits, std::uint32_t rate = 44100) {
    return riffChunk("fmt ", WaveFormat{tag, channels, rate, 0, channels * bits / 8, bits}.bytes());
}

inline std::string id3Tag(const std::string& body) {
    std::string tag("ID3\3\0\0", 6);
    for (int shift = 21; shift >= 0; shift -= 7) tag += static_cast<char>(body.size() >> shift & 127);
    return tag + body;
}

inline std::string id3v1Tag() {
    return "TAG" + std::string(125, ' ');
}

inline std::string apeTag(const std::string& body) {
    std::string footer = "APETAGEX" + std::string(24, '\0');
    putLittleEndian(footer, 12, 4, static_cast<std::uint32_t>(body.size() + footer.size()));
    std::string header = footer;
    putLittleEndian(header, 20, 4, 0xA0000000);
    putLittleEndian(footer, 20, 4, 0x80000000);
    return header + body + footer;
}

// Without this, any change to a page would keep it from reaching the Vorbis decoder.
inline void mendOggChecksums(std::string& file) {
    for (std::size_t at = 0; (at = file.find("OggS", at)) != std::string::npos;) {
        const std::string_view rest = std::string_view(file).substr(at);
        const std::size_t size = oggPageSize(rest);
        if (size > rest.size()) return;
        putLittleEndian(file, at + OggPage::kChecksumOffset, 4, oggChecksum(rest.substr(0, size)));
        at += size;
    }
}

// A start, then the same bytes over and over, at no cost in memory. It counts what is read.
class RepeatedBytes final : public ByteSource {
public:
    RepeatedBytes(std::string start, std::string unit, std::uint64_t times, std::uint64_t& bytesRead)
        : start_(std::move(start)), unit_(std::move(unit)), times_(times), bytesRead_(bytesRead) {}

    std::uint64_t size() const override { return start_.size() + times_ * unit_.size(); }

    std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
        std::size_t done = 0;
        for (; done < into.size() && offset + done < size();) {
            const std::uint64_t at = offset + done;
            done += at < start_.size()
                        ? start_.copy(&into[done], into.size() - done, at)
                        : unit_.copy(&into[done], into.size() - done, (at - start_.size()) % unit_.size());
        }
        bytesRead_ += done;
        return done;
    }

private:
    std::string start_;
    std::string unit_;
    std::uint64_t times_;
    std::uint64_t& bytesRead_;
};

// Whatever the bytes, they are refused with a sentence or give finite samples wherever they are read.
inline bool decodesSafely(std::string_view file, const SystemCodecs& codecs) {
    const auto opened = openAudio(viewBytes(file), codecs);
    if (!opened) return opened.error().message.english().ends_with('.');
    Decoder& decoder = **opened;
    const std::int64_t length = decoder.length();
    for (const std::int64_t frame : {std::int64_t{0}, length / 2, length - 100, length + 5000}) {
        decoder.seek(std::max<std::int64_t>(frame, 0));
        for (const float sample : readFrames(decoder, frame == 0 ? 6000 : 500)) {
            if (!std::isfinite(sample)) return false;
        }
    }
    return length >= 0 && decoder.sampleRate() >= kLowestSampleRate &&
           decoder.sampleRate() <= kHighestSampleRate;
}

inline std::string withRandomDamage(std::string file, std::mt19937& random) {
    for (auto left = 1 + random() % 4; left > 0; --left) {
        const std::size_t at = random() % file.size();
        file[at] = static_cast<char>(random());
    }
    if (random() % 4 == 0) file.resize(random() % file.size());
    return file;
}

}  // namespace koolkey::test
