#include <algorithm>
#include <cmath>
#include <numeric>

#include "audio/vorbis/floor.h"

namespace koolkey::vorbis {
namespace {

constexpr std::size_t kMostFloorPoints = std::tuple_size_v<decltype(FloorCurve::heights)>;
constexpr int kFloorLevels = 256;

// The specification's table, which is 256 equal steps over 140 dB.
const std::array<float, kFloorLevels>& floorGains() {
    static const auto gains = [] {
        std::array<float, kFloorLevels> table{};
        for (int level = 0; level < kFloorLevels; ++level) {
            const double decibels = (level - (kFloorLevels - 1)) * 140.0 / kFloorLevels;
            table[level] = static_cast<float>(std::pow(10.0, decibels / 20));
        }
        return table;
    }();
    return gains;
}

// The specification steps along the line with an error term, which comes to rounding towards y0. So does
// this fixed-point slope, exactly, because its own error stays below 1 / (x1 - x0).
void applyFloorLine(int x0, int y0, int x1, int y1, std::span<float> spectrum) {
    constexpr int kFractionBits = 40;
    constexpr std::int64_t kOne = std::int64_t{1} << kFractionBits;
    const std::int64_t steepness = (std::abs(y1 - y0) * kOne + (x1 - x0 - 1)) / (x1 - x0);
    const std::int64_t slope = y1 < y0 ? -steepness : steepness;
    std::int64_t y = y0 * kOne + (y1 < y0 ? kOne - 1 : 0);
    const float* gains = floorGains().data();
    const std::size_t stop = std::min<std::size_t>(x1, spectrum.size());
    for (std::size_t x = x0; x < stop; ++x, y += slope) spectrum[x] *= gains[y >> kFractionBits];
}

// Undoes the folding of a signed difference into the room that the range leaves on each side.
int unwrapFloorHeight(int predicted, int coded, int range) {
    const int above = range - predicted;
    if (coded >= 2 * std::min(above, predicted)) return above > predicted ? coded : range - 1 - coded;
    return coded % 2 ? predicted - (coded + 1) / 2 : predicted + coded / 2;
}

// Straight lines, in decibels, between points that each refine the line through two earlier ones.
class Floor1 final : public Floor {
public:
    bool parse(BitReader& bits, Codebooks books) override {
        partitions_.resize(bits.read(5));
        for (std::size_t& number : partitions_) number = bits.read(4);
        classes_.resize(partitions_.empty() ? 0 : std::ranges::max(partitions_) + 1);
        for (PartitionClass& kind : classes_) {
            if (!parseClass(bits, books, kind)) return false;
        }
        multiplier_ = bits.readInt(2) + 1;
        range_ = (kFloorLevels + multiplier_ - 1) / multiplier_;
        const int xBits = bits.readInt(4);
        points_ = {{0}, {1 << xBits}};
        for (const std::size_t number : partitions_) {
            for (int i = 0; i < classes_[number].dimensions; ++i) points_.push_back({bits.readInt(xBits)});
        }
        return points_.size() <= kMostFloorPoints && arrangePoints();
    }

    bool read(BitReader& bits, FloorCurve& curve) const override {
        if (!bits.readFlag()) return false;
        int* next = curve.heights.data();
        for (int i = 0; i < 2; ++i) *next++ = std::min(bits.readInt(bitsFor(range_ - 1)), range_ - 1);
        for (const std::size_t number : partitions_) {
            const PartitionClass& kind = classes_[number];
            int choices = kind.masterBook ? kind.masterBook->readScalar(bits) : 0;
            for (int i = 0; i < kind.dimensions; ++i, choices >>= kind.subclassBits) {
                const Codebook* book = kind.books[choices & ((1 << kind.subclassBits) - 1)];
                *next++ = book ? book->readScalar(bits) : 0;
            }
        }
        if (bits.exhausted()) return false;
        resolveHeights(curve);
        return true;
    }

    void apply(const FloorCurve& curve, std::span<float> spectrum) const override {
        int x = 0;
        int y = curve.heights[0] * multiplier_;
        for (const std::size_t i : std::span(leftToRight_).subspan(1)) {
            if (curve.heights[i] < 0) continue;
            applyFloorLine(x, y, points_[i].x, curve.heights[i] * multiplier_, spectrum);
            x = points_[i].x;
            y = curve.heights[i] * multiplier_;
        }
        const auto size = static_cast<int>(spectrum.size());
        if (x < size) applyFloorLine(x, y, size, y, spectrum);
    }

private:
    struct PartitionClass {
        int dimensions = 0;
        int subclassBits = 0;
        const Codebook* masterBook = nullptr;
        std::array<const Codebook*, 8> books{};
    };

    struct Point {
        int x = 0;
        // The nearest earlier points on each side.
        std::size_t low = 0;
        std::size_t high = 1;
    };

    static bool parseClass(BitReader& bits, Codebooks books, PartitionClass& kind) {
        kind.dimensions = bits.readInt(3) + 1;
        kind.subclassBits = bits.readInt(2);
        if (kind.subclassBits > 0) {
            kind.masterBook = readBookNumber(bits, books);
            if (!kind.masterBook) return false;
        }
        for (int i = 0; i < 1 << kind.subclassBits; ++i) {
            const std::size_t numberFromOne = bits.read(8);
            if (numberFromOne > books.size()) return false;
            if (numberFromOne > 0) kind.books[i] = &books[numberFromOne - 1];
        }
        return true;
    }

    // Returns false if two points share a place.
    bool arrangePoints() {
        for (std::size_t i = 2; i < points_.size(); ++i) {
            Point& point = points_[i];
            for (std::size_t earlier = 0; earlier < i; ++earlier) {
                const int x = points_[earlier].x;
                if (x == point.x) return false;
                if (x < point.x && x > points_[point.low].x) point.low = earlier;
                if (x > point.x && x < points_[point.high].x) point.high = earlier;
            }
        }
        leftToRight_.resize(points_.size());
        std::iota(leftToRight_.begin(), leftToRight_.end(), std::size_t{0});
        std::ranges::sort(leftToRight_, {}, [&](std::size_t i) { return points_[i].x; });
        return true;
    }

    void resolveHeights(FloorCurve& curve) const {
        auto& heights = curve.heights;
        std::array<bool, kMostFloorPoints> drawn{true, true};
        for (std::size_t i = 2; i < points_.size(); ++i) {
            const auto [x, low, high] = points_[i];
            const int predicted = heights[low] + (heights[high] - heights[low]) * (x - points_[low].x) /
                                                     (points_[high].x - points_[low].x);
            const int coded = heights[i];
            heights[i] = predicted;
            if (coded == 0) continue;
            heights[i] = std::clamp(unwrapFloorHeight(predicted, coded, range_), 0, range_ - 1);
            drawn[low] = drawn[high] = drawn[i] = true;
        }
        for (std::size_t i = 2; i < points_.size(); ++i) heights[i] = drawn[i] ? heights[i] : -1;
    }

    std::vector<std::size_t> partitions_;
    std::vector<PartitionClass> classes_;
    int multiplier_ = 1;
    int range_ = 0;
    std::vector<Point> points_;
    std::vector<std::size_t> leftToRight_;
};

}  // namespace

std::unique_ptr<Floor> makeFloor1() {
    return std::make_unique<Floor1>();
}

}  // namespace koolkey::vorbis
