#include "render/dirty_grid.h"

#include <bit>

namespace koolkey {
namespace {

constexpr int kCellHeight = 4;
constexpr int kEvenColumns = 40;  // With the given edges, they are fewer than a row has bits.

std::uint64_t columnBits(int first, int count) {
    return ((std::uint64_t{1} << count) - 1) << first;
}

}  // namespace

DirtyGrid::DirtyGrid(Size size, std::span<const int> edges)
    : size_(size), rows_((size.height + kCellHeight - 1) / kCellHeight) {
    for (const int edge : edges) columnEdges_.push_back(std::clamp(edge, 0, size.width));
    for (int i = 0; i <= kEvenColumns; ++i) columnEdges_.push_back(size.width * i / kEvenColumns);
    std::ranges::sort(columnEdges_);
    columnEdges_.erase(std::unique(columnEdges_.begin(), columnEdges_.end()), columnEdges_.end());
    for (std::size_t column = 0; column + 1 < columnEdges_.size(); ++column) {
        columnAt_.resize(columnEdges_[column + 1], static_cast<std::uint8_t>(column));
    }
    taken_.reserve(rows_.size() * (columnEdges_.size() / 2));
}

void DirtyGrid::mark(const Rect& area) {
    const Rect inside = area.intersection(Rect::of(size_));
    if (inside.empty()) return;
    const int first = columnAt_[inside.x];
    const std::uint64_t bits = columnBits(first, columnAt_[inside.right() - 1] - first + 1);
    for (int row = inside.y / kCellHeight; row * kCellHeight < inside.bottom(); ++row) rows_[row] |= bits;
}

std::span<const Rect> DirtyGrid::take() {
    taken_.clear();
    const int rowCount = static_cast<int>(rows_.size());
    for (int top = 0; top < rowCount; ++top) {
        while (rows_[top] != 0) {
            const int first = std::countr_zero(rows_[top]);
            const int count = std::countr_one(rows_[top] >> first);
            const std::uint64_t bits = columnBits(first, count);
            int end = top;
            for (; end < rowCount && (rows_[end] & bits) == bits; ++end) rows_[end] &= ~bits;
            taken_.push_back(Rect::between(columnEdges_[first], top * kCellHeight,
                                           columnEdges_[first + count],
                                           std::min(end * kCellHeight, size_.height)));
        }
    }
    return taken_;
}

}  // namespace koolkey
