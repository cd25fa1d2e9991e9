#include "osr_frames.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "archive/lzma.h"
#include "base/text.h"
#include "store/osu/osr.h"

namespace koolkey {
namespace {

constexpr double kSeedFrameDelta = -12345;
// Stable begins with two frames at "256|-500", whose time counts and whose keys do not.
constexpr int kOpeningFrames = 2;
constexpr double kOpeningFrameKeys = 256;
constexpr double kFurthestFrameMs = 100'000'000;
constexpr double kLargestKeyMask = 1 << 20;

Error damagedFrame(int index) {
    return {msg("replay.bad_frame", index + 1)};
}

void addChangedKeys(std::vector<LaneEdge>& edges, Millis time, unsigned before, unsigned after) {
    // Stable's clock now and then steps back a little.
    if (!edges.empty()) time = std::max(time, edges.back().time);
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (((before ^ after) >> lane & 1) != 0) edges.push_back({time, lane, (after >> lane & 1) != 0});
    }
}

Result<OsrFrames> parseOsrFrames(std::string_view rest) {
    OsrFrames frames;
    double time = 0;
    unsigned keysDown = 0;
    unsigned keysUsed = 0;
    for (int index = 0; !rest.empty(); ++index) {
        std::string_view frame = takePiece(rest, ',');
        if (frame.empty()) continue;
        const std::optional<double> delta = parseNumber(takePiece(frame, '|'));
        const std::optional<double> keys = parseNumber(takePiece(frame, '|'));
        if (!delta || !keys) return damagedFrame(index);
        if (*delta == kSeedFrameDelta) continue;
        time += std::nearbyint(*delta);
        if (std::abs(time) > kFurthestFrameMs || *keys < 0 || *keys >= kLargestKeyMask)
            return damagedFrame(index);
        if (index < kOpeningFrames && *keys == kOpeningFrameKeys && frame.starts_with("-500")) continue;

        const auto mask = static_cast<unsigned>(*keys);
        frames.last = std::max(frames.last, static_cast<Millis>(time));
        addChangedKeys(frames.edges, static_cast<Millis>(time), keysDown, mask);
        keysDown = mask;
        keysUsed |= mask;
        if (frames.edges.size() > kMostOsrEdges)
            return Error{msg("replay.too_long", formatGrouped(kMostOsrEdges))};
    }
    if (const auto keys = static_cast<int>(std::bit_width(keysUsed)); keys > kLaneCount) {
        return Error{msg("replay.other_key_count", keys)};
    }
    return frames;
}

}  // namespace

Result<OsrFrames> readOsrFrames(std::string_view packed) {
    const Error keyless{msg("replay.no_keys")};
    if (packed.empty()) return keyless;
    const Result<std::string> text = unpackLzma(packed, kLargestOsrFramesBytes);
    if (!text) return Error{msg("replay.keys_unreadable", text.error().message)};
    if (text->empty()) return keyless;
    return parseOsrFrames(*text);
}

}  // namespace koolkey
