#include "store/osu/osr_map.h"

#include <algorithm>

#include "base/text.h"
#include "play/performance.h"

namespace koolkey {
namespace {

constexpr double kLeastShareOfFittingKeys = 0.7;

std::string withLineEnds(std::string_view text, std::string_view ending) {
    const bool lastIsEnded = text.ends_with('\n') || text.ends_with('\r');
    std::string changed;
    while (!text.empty()) {
        changed += takeLine(text);
        if (!text.empty() || lastIsEnded) changed += ending;
    }
    return changed;
}

bool hasDigestAsSaved(std::string_view file, const Md5& digest, const Platform& platform) {
    if (platform.md5(file) == digest) return true;
    const Result<std::string> text = decodeText(std::string(file));
    if (!text) return false;
    for (const std::string_view ending : {"\r\n", "\n"}) {
        const std::string saved = withLineEnds(*text, ending);
        if (platform.md5(saved) == digest || platform.md5("\xEF\xBB\xBF" + saved) == digest) return true;
    }
    return false;
}

}  // namespace

double shareOfFittingKeys(const Osr& recorded, const Chart& map) {
    const Osr osr = alignedWith(recorded, map);
    const JudgedPlay play = judgeRecordedPlay(map, osr.mods, osr.edges());
    const auto hits = std::ranges::count_if(play.performance.judgements(), [](const Judgement& judgement) {
        return judgement.part != NotePart::Tail && judgement.verdict <= Verdict::Good;
    });
    // Players tap while they wait.
    const TimeSpan notes{map.firstStart() - kPressWindows.bad, map.lastEnd() + kPressWindows.bad};
    const auto presses = std::ranges::count_if(osr.play->edges, [notes](const LaneEdge& edge) {
        return edge.down && edge.time >= notes.from && edge.time <= notes.to;
    });
    return static_cast<double>(hits) / std::max(static_cast<int>(presses), map.noteCount());
}

OsrMapMatch matchOsrMap(const Osr& osr, std::string_view mapFile, const Chart& map,
                        const Platform& platform) {
    if (hasDigestAsSaved(mapFile, osr.header.map, platform)) return OsrMapMatch::SameFile;
    return shareOfFittingKeys(osr, map) >= kLeastShareOfFittingKeys ? OsrMapMatch::KeysFit
                                                                    : OsrMapMatch::AnotherMap;
}

}  // namespace koolkey
