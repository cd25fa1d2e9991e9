#include "store/osu/osr.h"

#include <algorithm>

#include "base/text.h"
#include "osr_frames.h"
#include "osr_mods.h"
#include "play/performance.h"

namespace koolkey {
namespace {

constexpr std::int32_t kFirstVersionWithJson = 30'000'001;

Result<OsuScore> readOsrHeader(FieldReader& in) {
    if (in.atEnd()) return Error{msg("file.empty")};
    OsuScore header = readOsuScore(in);
    if (in.failed()) return Error{msg("replay.not_osu")};
    if (const Status taken = checkOsuScore(header); !taken) return taken.error();
    return header;
}

// osu! can save a play that failed, and does not mark it. Both its counts and its frames then stop short.
bool endsEarly(const Osr& osr, const Chart& map) {
    constexpr Millis kSlackMs = 1000;
    return osr.header.judged < map.noteCount() && osr.lastFrame < map.lastEnd() - kSlackMs;
}

}  // namespace

std::vector<LaneEdge> Osr::edges() const {
    std::vector<LaneEdge> inRealTime = play->edges;
    for (LaneEdge& edge : inRealTime) edge.time = mods.rate.realTime(edge.time);
    return inRealTime;
}

bool isOsrName(std::string_view name) {
    return endsWithIgnoringCase(name, kOsrExtension);
}

Result<OsuScore> parseOsrHeader(std::string_view bytes) {
    FieldReader in(bytes);
    return readOsrHeader(in);
}

Result<Osr> parseOsr(std::string_view bytes) {
    FieldReader in(bytes);
    const Result<OsuScore> header = readOsrHeader(in);
    if (!header) return header.error();
    const std::string_view packedFrames = readOsuStream(in);
    std::string_view packedJson;
    if (header->version >= kFirstVersionWithJson) {
        skipOsuScoreEnding(in, *header);
        packedJson = readOsuStream(in);
    }
    if (in.failed()) return Error{msg("replay.cut_short")};

    const Result<OsrMods> mods = packedJson.empty() ? modsOfBits(header->mods) : modsOfLazerJson(packedJson);
    if (!mods) return mods.error();
    Result<OsrFrames> frames = readOsrFrames(packedFrames);
    if (!frames) return frames.error();
    return Osr{*header, mods->ours,
               std::make_shared<const OsuPlay>(OsuPlay{mods->osu, std::move(frames->edges)}), mods->autoplay,
               frames->last};
}

Result<Osr> loadOsr(const FileSystem& files, const std::filesystem::path& file) {
    const Result<std::string> bytes = files.read(file, kLargestOsrBytes);
    if (!bytes) return bytes.error();
    return parseOsr(*bytes);
}

Osr alignedWith(Osr osr, const Chart& map) {
    const Millis later = map.info.osuShift - osr.play->shift;
    if (later == 0) return osr;
    OsuPlay moved = *osr.play;
    for (LaneEdge& edge : moved.edges) edge.time += later;
    moved.shift += later;
    osr.play = std::make_shared<const OsuPlay>(std::move(moved));
    osr.lastFrame += later;
    return osr;
}

Replay alignedWith(Replay replay, const Chart& map) {
    if (!replay.osu || replay.osu->shift == map.info.osuShift) return replay;
    const Osr osr = alignedWith(Osr{.mods = replay.summary.mods, .play = replay.osu}, map);
    return {std::move(replay.summary), osr.edges(), osr.play};
}

PlaySummary summaryOfOsr(const Osr& recorded, MapKey key, const Chart& map) {
    const Osr osr = alignedWith(recorded, map);
    PlaySummary summary = recordPlay(key, judgeRecordedPlay(map, osr.mods, osr.edges()).performance).summary;
    summary.playedAt = osr.header.playedAt();
    summary.failed = endsEarly(osr, map);
    summary.fromOsu = true;
    return summary;
}

}  // namespace koolkey
