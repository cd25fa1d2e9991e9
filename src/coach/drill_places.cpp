#include "coach/drill_places.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace koolkey {

std::vector<SharedPlay> playsWithPart(PlaySpan plays, const PlayPart& part) {
    constexpr std::size_t kMostMaps = 20;
    std::set<MapKey> taken;
    std::multimap<int, SharedPlay, std::greater<>> byNotes;
    for (const SharedPlay& play : plays | std::views::reverse) {
        int notes = 0;
        for (const Passage& passage : play->evidence.passages)
            notes += part.covers(passage.pattern, passage.bpm) ? passage.judged : 0;
        if (notes > 0 && taken.insert(play->summary.map).second) byNotes.emplace(notes, play);
        if (taken.size() == kMostMaps) break;
    }
    std::vector<SharedPlay> found;
    found.reserve(byNotes.size());
    for (const auto& [notes, play] : byNotes) found.push_back(play);
    return found;
}

std::optional<TimeSpan> fullestSection(const Chart& map, const Mods& mods, const PlayPart& part) {
    constexpr Millis kLongestMs = 10'000;
    const Chart played = applyMods(map, mods);
    std::vector<Stretch> stretches = findPatterns(played).stretches;
    std::erase_if(stretches, [&](const Stretch& each) { return !part.covers(each.pattern, each.bpm); });
    std::optional<TimeSpan> fullest;
    double most = 0;
    for (auto first = stretches.begin(); first != stretches.end(); ++first) {
        TimeSpan span = first->span;
        double notes = 0;
        for (auto each = first; each != stretches.end() && each->span.from < span.from + kLongestMs; ++each) {
            span.to = std::min(each->span.to, span.from + kLongestMs);
            notes +=
                each->notes * (span.to - each->span.from + 1.0) / (each->span.to - each->span.from + 1.0);
        }
        if (notes <= most) continue;
        most = notes;
        // A little wider, since the rate has rounded the notes' times.
        fullest = {static_cast<Millis>(span.from * mods.rate.factor()) - 2,
                   static_cast<Millis>(span.to * mods.rate.factor()) + 2};
    }
    return fullest;
}

}  // namespace koolkey
