#include "plays/early_versions.h"

#include <cmath>
#include <map>

#include "play/performance.h"
#include "store/stored_format.h"

namespace koolkey {
namespace {

// The keys of a worse play could fit any map.
constexpr double kLeastTellingAccuracy = 60;
constexpr double kShareKeptByAnEdit = 0.8;

enum class KeyFit { None, Edited, SameNotes };

// A later play of a map that was never listed is of a file that the player opened from elsewhere. Plays from
// osu! are only ever of listed maps.
bool isOfListedMap(const Play& play, const FileSystem& files) {
    constexpr StoredFormat kSecondReleaseReplay{"KoolkeyR", 2};
    if (play.summary.fromOsu) return true;
    const Result<std::string> bytes = files.read(pathFromUtf8(play.file), kLargestReplayBytes);
    return bytes && kSecondReleaseReplay.open(*bytes);
}

KeyFit fitOfKeys(const Play& play, const SongSet& set, const MapInfo& map, const FileSystem& files) {
    const Result<Replay> replay = isOfListedMap(play, files) ? play.replay(files) : Error{};
    const Result<SharedMap> loaded = replay ? set.load(map) : Error{};
    if (!loaded) return KeyFit::None;
    const PlaySummary& then = play.summary;
    const JudgedPlay judged = judgeRecordedPlay((*loaded)->chart, then.mods, replay->edges);
    const PlaySummary now = recordPlay(map.key, judged.performance, {}).summary;
    if (now.score.counts == then.score.counts && now.score.total == then.score.total &&
        std::abs(now.meanError - then.meanError) < 1e-6)
        return KeyFit::SameNotes;
    return now.score.accuracy() >= kShareKeptByAnEdit * then.score.accuracy() ? KeyFit::Edited : KeyFit::None;
}

}  // namespace

bool EarlyVersions::addTo(MapLineage& lineage, const SongList& songs, PlaySpan plays, const FileSystem& files,
                          const StopToken& stop) {
    std::map<MapKey, const Play*> bests;
    for (const SharedPlay& play : plays) {
        const PlaySummary& summary = play->summary;
        if (lineage.knows(summary.map) || summary.failed || summary.score.accuracy() < kLeastTellingAccuracy)
            continue;
        const Play*& best = bests[summary.map];
        if (!best || isBetterPlay(summary, best->summary)) best = play.get();
    }
    std::multimap<std::string_view, const Play*> byTitle;
    for (const auto& best : bests) byTitle.emplace(best.second->summary.title, best.second);

    bool changed = false;
    for (const SharedSet& set : songs.sets()) {
        for (auto [at, last] = byTitle.equal_range(set->title); at != last; ++at) {
            const PlaySummary& summary = at->second->summary;
            for (const MapInfo& map : set->maps) {
                if (stop.stopRequested()) return changed;
                if (map.version != summary.version || lineage.knows(summary.map) ||
                    !tried_.emplace(summary.map, map.key).second)
                    continue;
                const KeyFit fit = fitOfKeys(*at->second, *set, map, files);
                if (fit == KeyFit::None) continue;
                lineage.addEarlierVersion(summary.map, map.key, fit == KeyFit::SameNotes);
                changed = true;
            }
        }
    }
    return changed;
}

}  // namespace koolkey
