#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/hash.h"
#include "play/judgement.h"
#include "store/osu/osu_score.h"

namespace koolkey::test {

// An LZMA stream of literals alone, with no context bits.
inline std::string packedAsLiterals(std::string_view text) {
    std::string data(1, '\0');
    std::uint64_t low = 0;
    std::uint32_t range = 0xFFFFFFFF;
    const auto shiftOut = [&] {
        if (low >> 32 != 0) {
            auto byte = data.rbegin();
            for (; *byte == '\xFF'; ++byte) *byte = 0;
            *byte = static_cast<char>(*byte + 1);
        }
        data += static_cast<char>(low >> 24 & 0xFF);
        low = (low & 0xFFFFFF) << 8;
    };
    // The first is the odds of a match, and the others are the literals' tree.
    std::array<std::uint32_t, 256> odds{};
    odds.fill(1024);
    const auto put = [&](std::uint32_t& zero, bool one) {
        const std::uint32_t bound = (range >> 11) * zero;
        low += one ? bound : 0;
        range = one ? range - bound : bound;
        zero = one ? zero - (zero >> 5) : zero + ((2048 - zero) >> 5);
        for (; range < 1U << 24; range <<= 8) shiftOut();
    };
    for (const char letter : text) {
        put(odds[0], false);
        const unsigned path = 256U + static_cast<std::uint8_t>(letter);
        for (int bit = 7; bit >= 0; --bit) put(odds[path >> (bit + 1)], (path >> bit & 1) != 0);
    }
    for (int i = 0; i < 4; ++i) shiftOut();
    FieldWriter out;
    out.number<std::uint8_t>(0).number<std::uint32_t>(1 << 16).number<std::uint64_t>(text.size());
    return out.raw(data).take();
}

// As stable writes them.
inline std::string osrFramesOf(const std::vector<LaneEdge>& edges) {
    std::string text = "0|256|-500|0,-1|256|-500|0,";
    Millis time = -1;
    unsigned keys = 0;
    for (const LaneEdge& edge : edges) {
        keys = edge.down ? keys | 1U << edge.lane : keys & ~(1U << edge.lane);
        text += std::to_string(edge.time - time) + '|' + std::to_string(keys) + "|12.5|0,";
        time = edge.time;
    }
    return text + "-12345|0|0|77,";
}

struct OsrSketch {
    Md5 map{};
    std::string frames;
    std::uint32_t mods = 0;
    int minute = 0;  // Of 1 January 2024.
    std::uint8_t mode = kOsuManiaMode;
    std::string lazerJson;  // With it, the replay is lazer's.
    std::string player = "Me";

    std::int64_t ticks() const { return 638'396'640'000'000'000 + std::int64_t{600'000'000} * minute; }
    std::string nameInDataFolder() const {
        return digestText(map) + '-' + std::to_string(ticks() - 504'911'232'000'000'000) + ".osr";
    }

    std::string bytes() const {
        FieldWriter out = header();
        out.text(packedAsLiterals(frames)).number<std::int64_t>(0);
        if (!lazerJson.empty()) out.text(packedAsLiterals(lazerJson));
        return out.take();
    }
    std::string scoresDbEntry() const {
        FieldWriter out;
        out.raw("\x0B\x20" + digestText(map)).count(1).raw(header().take());
        return out.number<std::int32_t>(-1).number<std::int64_t>(0).take();
    }

    // Its counts, score and combo are all zero.
    FieldWriter header() const {
        FieldWriter out;
        out.number(mode).number<std::int32_t>(lazerJson.empty() ? 20240101 : 30000016);
        out.raw("\x0B\x20" + digestText(map))
            .raw("\x0B" + std::string(1, static_cast<char>(player.size())) + player)
            .raw(std::string(1 + 12 + 7, '\0'));
        out.number(mods).number<std::uint8_t>(0).number(ticks());
        return out;
    }
};

inline std::string scoresDbOf(const std::vector<OsrSketch>& scores) {
    FieldWriter out;
    out.number<std::int32_t>(20240101).count(scores.size());
    for (const OsrSketch& score : scores) out.raw(score.scoresDbEntry());
    return out.take();
}

}  // namespace koolkey::test
