#include "store/replay.h"

#include <cmath>

#include "base/date.h"
#include "play/analysis.h"
#include "play/performance.h"
#include "store/stored_format.h"

namespace koolkey {
namespace {

constexpr StoredFormat kReplayFormat{"KoolkeyR", 3};
constexpr std::size_t kStoredEdgeBytes = 5;
constexpr std::size_t kStoredStallBytes = 13;
constexpr int kLifeLostShift = 16;
constexpr std::uint8_t kEdgeDownBit = 4;
// Far beyond any real play, and small enough that sums and differences cannot overflow.
constexpr int kMostStoredJudgements = 10'000'000;
constexpr Millis kFurthestEdgeTime = 1'000'000'000;
constexpr std::int64_t kLatestPlayDate = 32'503'680'000'000;  // The year 3000.

// Bit 0 first.
constexpr bool Mods::* kStoredMods[] = {&Mods::mirror,  &Mods::random,    &Mods::noScrollChanges,
                                        &Mods::noHolds, &Mods::lifeGauge, &Mods::suddenDeath,
                                        &Mods::noMines};

void writeMods(FieldWriter& out, const Mods& mods) {
    auto bits = static_cast<std::uint32_t>(mods.lifeLost) << kLifeLostShift;
    for (std::size_t bit = 0; bit < std::size(kStoredMods); ++bit) {
        if (mods.*kStoredMods[bit]) bits |= 1U << bit;
    }
    out.number<std::int32_t>(mods.rate.percent).number(bits).number(mods.seed);
}

Mods readMods(FieldReader& in) {
    Mods mods{.rate = {in.number<std::int32_t>()}};
    auto bits = in.number<std::uint16_t>();
    mods.lifeLost = in.number<std::uint16_t>();
    for (const auto mod : kStoredMods) {
        mods.*mod = (bits & 1) != 0;
        bits >>= 1;
    }
    mods.seed = in.number<std::uint32_t>();
    in.require(mods.rate.valid() && bits == 0 && mods.lifeLost < kFullLife);
    return mods;
}

void writeStoredScore(FieldWriter& out, const Score& score) {
    out.number(score.total).count(score.combo).count(score.maxCombo);
    for (const int count : score.counts) out.count(count);
    out.count(score.minesHit);
}

Score readStoredScore(FieldReader& in, std::uint32_t version) {
    const auto readCount = [&in] {
        const auto count = in.number<std::int32_t>();
        in.require(count >= 0 && count <= kMostStoredJudgements);
        return count;
    };
    Score score{.total = in.number<std::int64_t>(), .combo = readCount(), .maxCombo = readCount()};
    for (int& count : score.counts) count = readCount();
    if (version >= 2) score.minesHit = readCount();
    in.require(score.total >= 0);
    return score;
}

std::vector<LaneEdge> readStoredEdges(FieldReader& in) {
    std::vector<LaneEdge> edges(in.count(kStoredEdgeBytes));
    Millis previous = -kFurthestEdgeTime;
    for (LaneEdge& edge : edges) {
        edge.time = in.number<Millis>();
        const auto key = in.number<std::uint8_t>();
        edge.lane = key & ~kEdgeDownBit;
        edge.down = (key & kEdgeDownBit) != 0;
        in.require(edge.lane < kLaneCount && edge.time >= previous && edge.time <= kFurthestEdgeTime);
        previous = edge.time;
    }
    return edges;
}

std::vector<Stall> readStoredStalls(FieldReader& in) {
    std::vector<Stall> stalls(in.count(kStoredStallBytes));
    in.require(stalls.size() <= kMostStalls);
    for (Stall& stall : stalls) {
        stall = {in.number<StallKind>(), in.number<Millis>(), in.number<double>()};
        in.require(stall.kind <= StallKind::ClockCorrection && std::isfinite(stall.ms));
    }
    return stalls;
}

}  // namespace

void writePlaySummary(FieldWriter& out, const PlaySummary& summary) {
    out.number(summary.map.value).text(summary.artist).text(summary.title).text(summary.version);
    out.number(summary.playedAt);
    writeMods(out, summary.mods);
    writeStoredScore(out, summary.score);
    out.number(summary.meanError).number(summary.deviation).number<std::uint8_t>(summary.failed ? 1 : 0);
}

PlaySummary readPlaySummary(FieldReader& in, std::uint32_t version) {
    PlaySummary summary{.map = {in.number<std::uint64_t>()}};
    summary.artist = in.text();
    summary.title = in.text();
    summary.version = in.text();
    summary.playedAt = in.number<std::int64_t>();
    summary.mods = readMods(in);
    summary.score = readStoredScore(in, version);
    summary.meanError = in.number<double>();
    summary.deviation = in.number<double>();
    summary.failed = in.number<std::uint8_t>() != 0;
    in.require(summary.playedAt >= 0 && summary.playedAt < kLatestPlayDate);
    in.require(std::isfinite(summary.meanError) && std::isfinite(summary.deviation));
    return summary;
}

Replay recordPlay(MapKey map, const Performance& performance, std::vector<Stall> stalls) {
    const ChartInfo& info = performance.chart().info;
    const ErrorStats errors = analysePlay(performance.judgements()).errors;
    return {{.map = map,
             .artist = info.artist,
             .title = info.title,
             .version = info.version,
             .playedAt = dateNow(),
             .mods = performance.mods(),
             .score = performance.score(),
             .meanError = errors.mean,
             .deviation = errors.deviation,
             .failed = performance.failed()},
            std::vector<LaneEdge>(performance.edges().begin(), performance.edges().end()),
            nullptr,
            {},
            std::move(stalls)};
}

std::string encodeReplay(const Replay& replay) {
    FieldWriter out = kReplayFormat.begin();
    writePlaySummary(out, replay.summary);
    out.count(replay.edges.size());
    for (const LaneEdge& edge : replay.edges) {
        out.number(edge.time).number(static_cast<std::uint8_t>(edge.lane | (edge.down ? kEdgeDownBit : 0)));
    }
    out.text(replay.player);
    out.count(replay.stalls.size());
    for (const Stall& stall : replay.stalls) out.number(stall.kind).number(stall.time).number(stall.ms);
    return StoredFormat::finish(std::move(out));
}

bool isNewerReplay(std::string_view bytes) {
    return kReplayFormat.isNewer(bytes);
}

Result<Replay> decodeReplay(std::string_view bytes) {
    if (!bytes.starts_with(kReplayFormat.signature)) return Error{msg("replay.not_ours")};
    if (isNewerReplay(bytes)) return Error{msg("replay.newer")};
    if (std::optional<StoredFormat::Opened> file = kReplayFormat.open(bytes)) {
        FieldReader& in = file->fields;
        Replay replay{readPlaySummary(in, file->version), readStoredEdges(in)};
        if (file->version >= 3) replay.player = in.text();
        in.require(replay.player.size() <= kLongestReplayPlayerBytes);
        if (file->version >= 3) replay.stalls = readStoredStalls(in);
        if (!in.failed() && in.atEnd()) return replay;
    }
    return Error{msg("replay.damaged")};
}

Result<Replay> loadReplay(const FileSystem& files, const std::filesystem::path& file) {
    const Result<std::string> bytes = files.read(file, kLargestReplayBytes);
    if (!bytes) return bytes.error();
    return decodeReplay(*bytes);
}

}  // namespace koolkey
