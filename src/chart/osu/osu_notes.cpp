#include "osu_notes.h"

#include <algorithm>
#include <cmath>

#include "osu_cursor.h"

namespace koolkey {
namespace {

constexpr int kCircleType = 1;
constexpr int kSliderType = 2;
constexpr int kSpinnerType = 8;
constexpr int kHoldType = 128;
constexpr double kOsuFieldWidth = 512;
constexpr double kLargestCoordinate = 131'072;
constexpr double kShortestSpinnerHoldMs = 100;
// With this leniency, a timing point placed just after a note still gives it its sound.
constexpr double kSampleLeniencyMs = 5;
constexpr std::size_t kUsualObjectBytes = 28;

struct OsuObject {
    double start = 0;
    double end = 0;
    int lane = 0;
    bool hold = false;
    OsuObjectSound sound;
};

void readObjectExtras(OsuCursor& cursor, OsuObjectSound& sound) {
    // Most notes leave everything to their timing point.
    if (cursor.takeEnding("0:0:0:0:")) return;
    sound.samples.set = cursor.integerOr(0, ':');
    sound.additionSet = cursor.integerOr(0, ':');
    sound.samples.index = cursor.integerOr(0, ':');
    sound.samples.volume = cursor.integerOr(0, ':');
    sound.file = cursor.fileName(':');
}

double readSliderDuration(OsuCursor& cursor, const OsuTimeline::Stretch& stretch, double sliderMultiplier) {
    cursor.text();  // The curve.
    const int slides = std::max(cursor.integer(), 1);
    const double length = cursor.numberOr(0);
    cursor.text();  // The sounds and sets of its edges.
    cursor.text();
    return slides * length * stretch.beatLength /
           (100 * sliderMultiplier * std::clamp(stretch.velocity, 0.1, 10.0));
}

// osu! picks a lane at random. Here it depends on the time alone, so that a replay stays valid.
int spinnerLane(double time) {
    const auto seed = static_cast<std::uint32_t>(static_cast<std::int64_t>(time));
    return static_cast<int>((seed * 2'654'435'761U >> 16) % kLaneCount);
}

bool readOsuObject(OsuCursor& cursor, const OsuSettings& settings, OsuTimeline& timeline, OsuObject& object) {
    const double x = cursor.number();
    if (!cursor.ok()) return false;
    const double y = cursor.number();
    const double writtenStart = cursor.number();
    const int types = cursor.integer() & (kCircleType | kSliderType | kSpinnerType | kHoldType);
    // If several type bits are set, osu! takes the lowest.
    const int type = types & -types;
    object.sound.bits = cursor.integer();
    if (!cursor.ok() || std::abs(x) > kLargestCoordinate || std::abs(y) > kLargestCoordinate) return false;

    object.lane = std::clamp(static_cast<int>(x * kLaneCount / kOsuFieldWidth), 0, kLaneCount - 1);
    object.start = object.end = writtenStart + settings.timeShift;
    object.hold = type != kCircleType;
    if (type == kHoldType) {
        object.end = cursor.numberOr(writtenStart, ':') + settings.timeShift;
    } else if (type == kSliderType) {
        object.end += readSliderDuration(cursor, timeline.at(object.start), settings.sliderMultiplier);
    } else if (type == kSpinnerType) {
        const double end = cursor.number() + settings.timeShift;
        object.hold = end - object.start >= kShortestSpinnerHoldMs;
        if (object.hold) object.end = end;
        object.lane = spinnerLane(object.start);
    } else if (type != kCircleType) {
        return false;
    }
    readObjectExtras(cursor, object.sound);
    return cursor.ok();
}

std::size_t likelyNoteCount(const OsuSections::Blocks& blocks) {
    std::size_t bytes = 0;
    for (const std::string_view block : blocks) bytes += block.size();
    return std::min<std::size_t>(bytes / kUsualObjectBytes, kMostNotes + 1);
}

}  // namespace

std::vector<OsuObjectSound> readOsuNotes(const OsuSections::Blocks& blocks, const OsuSettings& settings,
                                         OsuTimeline& timeline, bool withSounds, ChartBuilder& builder,
                                         LineLog& log) {
    std::vector<OsuObjectSound> sounds;
    if (withSounds) sounds.reserve(likelyNoteCount(blocks));
    builder.reserve(likelyNoteCount(blocks));
    for (const std::string_view block : blocks) {
        for (OsuCursor cursor(block); !builder.full() && cursor.nextLine();) {
            OsuObject object;
            if (!readOsuObject(cursor, settings, timeline, object)) {
                log.warn(cursor.line(), "osu.bad_note");
                continue;
            }
            const auto end = object.hold ? std::optional(object.end) : std::nullopt;
            if (!builder.addNote(object.lane, object.start, end, 0, cursor.line()) || !withSounds) continue;
            const double soundedAt = std::floor(std::max(object.start, object.end) + 0.5);
            object.sound.inherit(timeline.at(soundedAt + kSampleLeniencyMs).samples);
            sounds.push_back(object.sound);
        }
    }
    return sounds;
}

std::vector<OsuWrittenNote> listOsuNotes(const OsuSections::Blocks& blocks, const OsuSettings& settings,
                                         OsuTimeline& timeline) {
    std::vector<OsuWrittenNote> notes;
    for (const std::string_view block : blocks) {
        for (OsuCursor cursor(block); cursor.nextLine();) {
            OsuObject object;
            if (!readOsuObject(cursor, settings, timeline, object)) continue;
            const double start = std::floor(object.start + 0.5);
            const double end = std::max(start, std::floor(object.end + 0.5));
            if (start >= kEarliestMapTime && end <= kLatestMapTime)
                notes.push_back(
                    {cursor.line(), object.lane, static_cast<Millis>(start), static_cast<Millis>(end)});
        }
    }
    return notes;
}

}  // namespace koolkey
