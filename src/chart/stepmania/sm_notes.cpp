#include "sm_notes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/text.h"
#include "chart/reading.h"
#include "chart/stepmania/stepmania.h"
#include "sm_clock.h"

namespace koolkey {
namespace {

// Returns the nearest row to line `index` of `count`, rounding halves to even.
int rowInMeasure(std::uint32_t index, std::uint32_t count) {
    return static_cast<int>(std::lrint(static_cast<double>(index) * kSmRowsInMeasure / count));
}

// Takes an index such as "[3]".
int takeKeySoundIndex(std::string_view& rest) {
    const std::size_t close = std::min(rest.find(']'), rest.size());
    const std::int64_t index = parseInteger(rest.substr(1, close - 1)).value_or(-1);
    rest.remove_prefix(std::min(close + 1, rest.size()));
    return static_cast<int>(std::clamp<std::int64_t>(index, -1, kMostSimfileKeySounds));
}

class SmRowReader {
public:
    SmRowReader(std::vector<SmObject>& objects, LineLog& log) : objects_(objects), log_(log) {}

    void read(std::string_view rest, int row) {
        const char* line = rest.data();
        if (rest.size() == kLaneCount && rest[1] != '[' && rest[2] != '[' && rest[3] != '[') {
            // A test of each lane would be mispredicted too often.
            unsigned lanes = 0;
            for (int lane = 0; lane < kLaneCount; ++lane) lanes |= unsigned{line[lane] != '0'} << lane;
            for (; lanes != 0; lanes &= lanes - 1) {
                const auto lane = static_cast<std::uint8_t>(std::countr_zero(lanes));
                readSymbol(line[lane], line, row, lane, -1);
            }
            return;
        }
        for (std::uint8_t lane = 0; lane < kLaneCount && !rest.empty(); ++lane) {
            const char symbol = rest.front();
            rest.remove_prefix(1);
            const int keySound = rest.starts_with('[') ? takeKeySoundIndex(rest) : -1;
            if (symbol != '0') readSymbol(symbol, line, row, lane, keySound);
        }
        if (!rest.empty()) log_.warn(line, "stepmania.long_row");
    }

private:
    using Kind = SmObject::Kind;
    static constexpr std::size_t kNone = SIZE_MAX;

    // These are indices of objects. Sounds count only for `newest`.
    struct Lane {
        std::size_t newest = kNone;
        std::size_t last = kNone;
        std::size_t beforeLast = kNone;
    };

    static Kind kindOf(char symbol) {
        switch (symbol) {
            case '1':
            case 'L': return Kind::Tap;
            case '2':
            case '4': return Kind::OpenHead;
            case 'M': return Kind::Mine;
            case 'F': return Kind::Fake;
            case 'K': return Kind::Sound;
            default: return Kind::Nothing;
        }
    }

    bool isOnRow(std::size_t object, int row) const { return object != kNone && objects_[object].row == row; }

    void readSymbol(char symbol, const char* line, int row, std::uint8_t index, int keySound) {
        Lane& lane = lanes_[index];
        if (symbol == '3') return closeHold(lane, row, line);
        const Kind kind = kindOf(symbol);
        if (kind == Kind::Nothing) return log_.warn(line, "stepmania.bad_character");
        if (isOnRow(lane.newest, row)) {
            objects_[lane.newest].kind = Kind::Nothing;
            if (isOnRow(lane.last, row)) lane.last = lane.beforeLast;
        }
        lane.newest = objects_.size();
        if (kind != Kind::Sound) {
            lane.beforeLast = lane.last;
            lane.last = lane.newest;
        }
        objects_.emplace_back() = {line, row, row, keySound, index, kind};
    }

    void closeHold(const Lane& lane, int row, const char* line) {
        const std::size_t head = isOnRow(lane.last, row) ? lane.beforeLast : lane.last;
        if (head == kNone || objects_[head].kind != Kind::OpenHead) {
            return log_.warn(line, "stepmania.stray_hold_end");
        }
        objects_[head].kind = Kind::Hold;
        objects_[head].endRow = row;
    }

    std::vector<SmObject>& objects_;
    LineLog& log_;
    PerLane<Lane> lanes_;
};

// A measure's lines. Lines of zeros are only counted.
class SmMeasure {
public:
    struct Line {
        const char* start = nullptr;
        std::uint32_t size = 0;
        std::uint32_t index = 0;
    };

    // Takes the text up to the next comma. Returns false if more than `most` lines are filled.
    bool take(std::string_view& rest, std::size_t most) {
        const std::size_t size = std::min(rest.find(','), rest.size());
        const char* at = rest.data();
        const char* const end = at + size;
        rest.remove_prefix(std::min(size + 1, rest.size()));
        const auto isLineEnd = [](char c) { return c == '\n' || c == '\r'; };
        std::size_t filled = 0;
        std::uint32_t count = 0;
        while (at != end) {
            if (static_cast<unsigned char>(*at) <= ' ') {
                ++at;
                continue;
            }
            if (filled == lines_.size()) {
                if (filled > most) return false;
                lines_.resize(2 * filled + 64);
            }
            Line& line = lines_[filled];
            line = {at, kLaneCount, count++};
            if (end - at > kLaneCount + 1 && isLineEnd(at[kLaneCount]) && at[1] > ' ' && at[2] > ' ' &&
                at[3] > ' ') {
                filled += std::memcmp(at, "0000", kLaneCount) != 0 ? 1 : 0;
                at += at[kLaneCount + 1] == '\n' ? kLaneCount + 2 : kLaneCount + 1;
            } else {
                at = std::find_if(at, end, isLineEnd);
                const std::string_view text = trim({line.start, at});
                line.size = static_cast<std::uint32_t>(text.size());
                if (text != "0000") ++filled;
            }
        }
        filled_ = filled;
        count_ = count;
        return filled <= most;
    }

    std::span<const Line> filledLines() const { return {lines_.data(), filled_}; }
    std::uint32_t lineCount() const { return count_; }

private:
    std::vector<Line> lines_;
    std::size_t filled_ = 0;
    std::uint32_t count_ = 0;
};

}  // namespace

Status readSmNotes(std::string_view notes, std::size_t mostObjects, std::vector<SmObject>& objects, Hash& key,
                   LineLog& log) {
    objects.clear();
    objects.reserve(std::min(notes.size() / kLaneCount, mostObjects));
    SmRowReader rows(objects, log);
    SmMeasure lines;
    for (std::size_t measure = 0; !notes.empty();) {
        if (notes.front() == ',') {
            notes.remove_prefix(1);
            continue;
        }
        if (measure == kMostSimfileMeasures)
            return Error{pastLimit("stepmania.too_many_measures", kMostSimfileMeasures)};
        const int firstRow = static_cast<int>(measure++) * kSmRowsInMeasure;
        if (!lines.take(notes, kMostSimfileObjects))
            return Error{pastLimit("stepmania.too_many_rows", kMostSimfileObjects)};
        for (const SmMeasure::Line& line : lines.filledLines()) {
            const int row = firstRow + rowInMeasure(line.index, lines.lineCount());
            key.add(static_cast<std::uint64_t>(row)).add({line.start, line.size});
            rows.read({line.start, line.size}, row);
            if (objects.size() > mostObjects)
                return Error{pastLimit("stepmania.too_many_notes", kMostSimfileObjects)};
        }
    }
    return {};
}

}  // namespace koolkey
