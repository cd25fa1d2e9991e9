#include "sm_timing.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "chart/stepmania/stepmania.h"
#include "sm_warps.h"

namespace koolkey {
namespace {

std::optional<SmEntry> readSmEntry(std::string_view text, std::size_t list, LineLog& log) {
    std::array<std::string_view, 4> parts;
    std::size_t count = 0;
    while (!text.empty() && count < parts.size()) {
        parts[count] = takePiece(text, '=');
        if (!parts[count].empty()) ++count;
    }
    const bool mayHaveMore = list >= kSmScrolls && list != kSmTickCounts && list != kSmLabels;
    if (count < (list == kSmSignatures ? 3U : 2U) || (count > 2 && !mayHaveMore)) return std::nullopt;
    SmEntry entry{smNumber(parts[0], log), list == kSmLabels ? 0 : smNumber(parts[1], log)};
    if (list == kSmSpeeds && smNumber(parts[3], log) == 0) entry.spanBeats = smNumber(parts[2], log);
    return entry;
}

bool isValidSmEntry(const SmEntry& entry, std::size_t list, SimfileKind kind) {
    switch (list) {
        case kSmBpms:
        case kSmStops: return kind == SimfileKind::Sm ? entry.value != 0 : entry.beat >= 0 && entry.value > 0;
        case kSmDelays:
        case kSmWarps:
        case kSmFakes: return entry.value > 0;
        case kSmSignatures: return entry.beat >= 0 && entry.value >= 1;
        case kSmTickCounts:
        case kSmCombos: return true;
        default: return entry.beat >= 0 && entry.spanBeats >= 0;
    }
}

// Numbers are hashed in millionths, the finest that editors write.
void hashSmNumber(Hash& hash, double number) {
    hash.add(static_cast<std::uint64_t>(std::llround(number * 1e6)));
}

// Scores depend on this: see docs/reference/formats.md.
void hashSmList(Hash& hash, std::size_t list, const std::vector<SmEntry>& entries) {
    const double idle = list >= kSmScrolls ? 1 : 0;
    const auto isIdle = [&](const SmEntry& entry) { return entry.value == idle; };
    if (list > kSmSpeeds || std::ranges::all_of(entries, isIdle)) return;
    hash.add(list).add(entries.size());
    for (const SmEntry& entry : entries) {
        hashSmNumber(hash, entry.beat);
        hashSmNumber(hash, entry.value);
    }
}

}  // namespace

std::size_t SmTiming::entryCount() const {
    std::size_t count = 0;
    for (const auto& list : lists) count += list.size();
    return count;
}

SmTiming readSmTiming(const SmTimingTags& tags, SimfileKind kind, bool warpsGiveEnds,
                      double offsetUnlessGiven, LineLog& log) {
    SmTiming timing{.offsetSeconds = tags.offset.empty() ? offsetUnlessGiven : smNumber(tags.offset, log)};
    hashSmNumber(timing.written, timing.offsetSeconds);
    std::size_t count = 0;
    for (std::size_t list = 0; list < kSmListCount; ++list) {
        std::vector<SmEntry>& entries = timing.lists[list];
        for (std::string_view rest : tags.lists[list]) {
            while (!rest.empty()) {
                const std::string_view text = takePiece(rest, ',');
                if (text.empty()) continue;
                const std::optional<SmEntry> entry = readSmEntry(text, list, log);
                if (entry) {
                    entries.push_back(*entry);
                    if (++count > kMostSimfileTimingEntries) return timing;
                    if (entry->value == 0 || isValidSmEntry(*entry, list, kind)) continue;
                }
                if (list <= kSmSpeeds) log.warn(text.data(), "stepmania.bad_timing");
            }
        }
        hashSmList(timing.written, list, entries);
        std::erase_if(entries, [&](const SmEntry& entry) { return !isValidSmEntry(entry, list, kind); });
    }
    if (warpsGiveEnds && !timing.lists[kSmWarps].empty()) {
        timing.written.add("ends");
        for (SmEntry& warp : timing.lists[kSmWarps]) {
            if (warp.value > warp.beat) warp.value -= warp.beat;
        }
    }
    if (kind == SimfileKind::Sm) turnNegativesIntoWarps(timing);
    return timing;
}

}  // namespace koolkey
