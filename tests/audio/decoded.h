#pragma once

#include <numbers>

#include "audio/codec_inputs.h"
#include "support/harness.h"

namespace koolkey::test {

struct DecodedFile {
    int sampleRate = 0;
    std::int64_t statedLength = 0;
    std::vector<float> stereo;
    std::string warning;

    std::int64_t frames() const { return static_cast<std::int64_t>(stereo.size() / 2); }
};

inline std::unique_ptr<Decoder> mustOpenAudio(std::string_view file, const SystemCodecs& codecs = {},
                                              Mp3Zero zero = Mp3Zero::Osu) {
    auto opened = openAudio(viewBytes(file), codecs, zero);
    if (!opened) fail(__FILE__, __LINE__, opened.error().message.english());
    REQUIRE(opened);
    return std::move(*opened);
}

inline DecodedFile decodeWholeFile(std::string_view file, const SystemCodecs& codecs = {},
                                   Mp3Zero zero = Mp3Zero::Osu) {
    const auto decoder = mustOpenAudio(file, codecs, zero);
    return {decoder->sampleRate(), decoder->length(), readToEnd(*decoder), decoder->warning().english()};
}

inline std::string audioRefusal(std::string_view file, const SystemCodecs& codecs = {}) {
    const auto opened = openAudio(viewBytes(file), codecs);
    return opened ? "(accepted)" : opened.error().message.english();
}

inline std::string audioSample(std::string_view name) {
    return readAll(sourcePath("tests/samples/" + std::string(name)));
}

// The root mean square of the difference from what tests/samples/make_audio.sh encoded.
inline double distanceFromTones(const DecodedFile& file, std::int64_t frames) {
    REQUIRE(frames <= file.frames());
    double sum = 0;
    for (std::int64_t i = 0; i < 2 * frames; ++i) {
        const std::int64_t frame = i / 2;
        const double turns = (i % 2 ? 660.0 : 440.0) * static_cast<double>(frame) / file.sampleRate;
        sum += std::pow(file.stereo[i] - 0.5 * std::sin(2 * std::numbers::pi * turns), 2);
    }
    return std::sqrt(sum / static_cast<double>(2 * frames));
}

}  // namespace koolkey::test
