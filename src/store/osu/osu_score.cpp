#include "store/osu/osu_score.h"

#include <algorithm>

#include "base/hash.h"
#include "chart/osu/osu_writer.h"

namespace koolkey {
namespace {

constexpr std::int64_t kTicksAt1601 = 504'911'232'000'000'000;
constexpr std::int64_t kTicksAt1970 = 621'355'968'000'000'000;
constexpr std::int64_t kTicksAt3000 = 946'392'768'000'000'000;
constexpr std::size_t kLongestPlayerName = 64;
constexpr std::int64_t kTicksPerMs = 10'000;

constexpr std::int32_t kFirstVersionWithId = 20121008;
constexpr std::int32_t kFirstVersionWithLongId = 20140721;

}  // namespace

std::int64_t OsuScore::playedAt() const {
    return (std::clamp(ticks, kTicksAt1970, kTicksAt3000 - 1) - kTicksAt1970) / kTicksPerMs;
}

std::string OsuScore::replayName() const {
    return digestText(map) + '-' + std::to_string(std::max(ticks, kTicksAt1601) - kTicksAt1601) + ".osr";
}

std::string_view readOsuString(FieldReader& in) {
    constexpr std::uint8_t kHasText = 0x0B;
    const auto mark = in.number<std::uint8_t>();
    if (mark == 0) return {};
    in.require(mark == kHasText);
    std::size_t size = 0;
    for (int shift = 0; shift < 28; shift += 7) {
        const auto byte = in.number<std::uint8_t>();
        size |= std::size_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return in.raw(size);
    }
    in.require(false);
    return {};
}

OsuScore readOsuScore(FieldReader& in) {
    constexpr std::size_t kScoreAndComboBytes = 7;
    OsuScore score{.mode = in.number<std::uint8_t>(), .version = in.number<std::int32_t>()};
    in.require(score.mode <= kOsuManiaMode);
    if (!parseDigest(readOsuString(in), score.map)) score.map = {};
    score.player = osuLineOf(readOsuString(in).substr(0, kLongestPlayerName));
    if (score.player.empty()) score.player = kGuest;
    readOsuString(in);  // A checksum.
    for (int i = 0; i < 6; ++i) score.judged += in.number<std::uint16_t>();
    in.raw(kScoreAndComboBytes);
    score.mods = in.number<std::uint32_t>();
    readOsuString(in);  // The life graph.
    score.ticks = in.number<std::int64_t>();
    return score;
}

std::string_view readOsuStream(FieldReader& in) {
    const auto size = in.number<std::int32_t>();
    in.require(size >= -1);
    return in.raw(static_cast<std::size_t>(std::max(size, 0)));
}

void skipOsuScoreEnding(FieldReader& in, const OsuScore& score) {
    if (score.version >= kFirstVersionWithId) in.raw(score.version >= kFirstVersionWithLongId ? 8 : 4);
    if ((score.mods & kOsuTargetPractice) != 0) in.number<double>();
}

Status checkOsuScore(const OsuScore& score) {
    constexpr std::array kOtherModes{"osu!standard", "osu!taiko", "osu!catch"};
    if (score.mode < kOsuManiaMode) return Error{msg("replay.other_mode", kOtherModes[score.mode])};
    if ((score.mods & kOsuRandom) != 0) return Error{msg("replay.random")};
    if ((score.mods & kOsuCoop) != 0) return Error{msg("replay.coop")};
    // Lazer also records a key count that was left on and did nothing. There the map decides.
    if ((score.mods & kOsuKeyCounts) != 0 && !score.isFromLazer()) return Error{msg("replay.converted")};
    return {};
}

ScoresDb parseScoresDb(std::string_view bytes) {
    ScoresDb db;
    FieldReader in(bytes);
    in.number<std::int32_t>();  // The game's version. Each score has its own.
    for (auto maps = in.number<std::uint32_t>(); maps > 0 && !in.failed(); --maps) {
        readOsuString(in);  // The map's MD5, which each score repeats.
        for (auto scores = in.number<std::uint32_t>(); scores > 0 && !in.failed(); --scores) {
            const OsuScore score = readOsuScore(in);
            readOsuStream(in);
            skipOsuScoreEnding(in, score);
            if (!in.failed()) db.scores.push_back(score);
        }
    }
    db.whole = !in.failed() && in.atEnd();
    return db;
}

}  // namespace koolkey
