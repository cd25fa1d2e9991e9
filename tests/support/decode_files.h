#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

#include "audio/decoder.h"
#include "support/standard_files.h"

namespace koolkey::test {

inline std::vector<float> readFrames(Decoder& decoder, std::size_t frames) {
    std::vector<float> stereo(2 * frames);
    stereo.resize(2 * decoder.read(stereo));
    return stereo;
}

inline std::vector<float> readToEnd(Decoder& decoder) {
    std::vector<float> all;
    for (std::vector<float> part; !(part = readFrames(decoder, 1000)).empty();) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

// Seeks to both ends and to random frames. Gives the largest difference from `whole` in steps of 16 bits, or
// infinity if a read has the wrong length.
inline double worstSeekError(Decoder& decoder, const std::vector<float>& whole, int seeks = 100) {
    constexpr std::size_t kFramesCompared = 1500;
    const std::size_t frames = whole.size() / 2;
    std::mt19937 random(1);
    double worst = 0;
    for (int i = 0; i < seeks; ++i) {
        const std::size_t edges[] = {frames / 2, frames, 0, frames - std::min<std::size_t>(frames, 1), 1};
        const std::size_t frame = std::min(i < 5 ? edges[i] : random() % (frames + 1), frames);
        decoder.seek(static_cast<std::int64_t>(frame));
        const std::vector<float> part = readFrames(decoder, kFramesCompared);
        if (part.size() != 2 * std::min(kFramesCompared, frames - frame)) return INFINITY;
        for (std::size_t k = 0; k < part.size(); ++k) {
            worst = std::max(worst, 32768.0 * std::abs(part[k] - whole[2 * frame + k]));
        }
    }
    return worst;
}

// Writes each FILE's stereo floats to FILE.f32, and prints a line of tab-separated fields for it: "refused"
// and the reason, or "ok", the rate, the length as first stated, the worst error of 100 seeks, and the
// warning.
inline int decodeFiles(int count, char** arguments, const SystemCodecs& codecs) {
    for (int i = 1; i < count; ++i) {
        const std::string name = arguments[i];
        auto source = standardFiles().open(pathFromUtf8(name));
        const auto opened = source ? openAudio(std::move(*source), codecs) : source.error();
        if (!opened) {
            std::printf("refused\t%s\n", opened.error().message.english().c_str());
            continue;
        }
        Decoder& decoder = **opened;
        const std::string stated = std::to_string(decoder.length());
        const std::vector<float> whole = readToEnd(decoder);
        const double seekError = worstSeekError(decoder, whole);
        std::printf("ok\t%d\t%s\t%g\t%s\n", decoder.sampleRate(), stated.c_str(), seekError,
                    decoder.warning().english().c_str());
        const std::string_view bytes(reinterpret_cast<const char*>(whole.data()),
                                     whole.size() * sizeof(float));
        if (!standardFiles().write(pathFromUtf8(name + ".f32"), bytes)) return 1;
    }
    return 0;
}

}  // namespace koolkey::test
