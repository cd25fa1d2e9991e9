#include "render/scene.h"

#include <bit>
#include "render/backdrop.h"

namespace koolkey {
namespace {

constexpr int kCellHeight = 4;
constexpr int kEvenColumns = 40;  // With the given edges, they are fewer than a row has bits.

std::uint64_t columnBits(int first, int count) {
    return ((std::uint64_t{1} << count) - 1) << first;
}

// This is more than the fullest playfield has.
constexpr std::size_t kMostStamps = 5120;
// They are so few that they stay in the nearest caches from the backdrop to the last stamp.
constexpr int kPixelsPerBand = 8192;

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

Scene::Scene(Size size, std::span<const int> edges) : bounds_(Rect::of(size)), grid_(size, edges) {
    entries_.reserve(kMostStamps);
    painted_.reserve(kMostStamps);
    touching_.reserve(kMostStamps);
    invalidate(bounds_);
}

void Scene::add(const Stamp& stamp, const Rect& clip) {
    const Rect shown = stamp.bounds().intersection(clip).intersection(bounds_);
    if (shown.empty() || entries_.size() == kMostStamps) return;
    entries_.push_back({stamp, shown, stamp.sprite ? stamp.sprite->serial() : 0, group_});
}

Rect Scene::extentFrom(std::size_t first) const {
    Rect extent;
    for (const Entry& entry : std::span(entries_).subspan(first)) extent = extent.united(entry.shown);
    return extent;
}

void Scene::markChange(const Entry& before, const Entry& after) {
    const Rect& was = before.shown;
    const Rect& is = after.shown;
    if (before.serial == after.serial && before.stamp == after.stamp && was == is) return;
    // When all its rows are alike, a hold's body changes only at its ends, however far it has moved.
    const bool rowsAlike = !after.stamp.sprite || after.stamp.sprite->height() == 1;
    if (rowsAlike && before.serial == after.serial && before.stamp.tint == after.stamp.tint &&
        before.stamp.place.x == after.stamp.place.x && was.x == is.x && was.width == is.width &&
        was.overlaps(is)) {
        grid_.mark(Rect::between(is.x, std::min(was.y, is.y), is.right(), std::max(was.y, is.y)));
        grid_.mark(Rect::between(is.x, std::min(was.bottom(), is.bottom()), is.right(),
                                 std::max(was.bottom(), is.bottom())));
    } else {
        grid_.mark(was);
        grid_.mark(is);
    }
}

void Scene::paint(const Backdrop& backdrop, BackBuffer& buffer, const Rect& area) {
    auto before = painted_.begin();
    auto after = entries_.begin();
    while (before != painted_.end() || after != entries_.end()) {
        if (after == entries_.end() || (before != painted_.end() && before->group < after->group)) {
            grid_.mark((before++)->shown);
        } else if (before == painted_.end() || after->group < before->group) {
            grid_.mark((after++)->shown);
        } else {
            markChange(*before++, *after++);
        }
    }
    const Canvas canvas = buffer.canvas().part(area);
    for (const Rect& dirty : grid_.take()) {
        touching_.clear();
        for (const Entry& entry : entries_) {
            if (entry.shown.overlaps(dirty)) touching_.push_back(&entry);
        }
        const int rows = std::max(1, kPixelsPerBand / dirty.width);
        for (int y = dirty.y; y < dirty.bottom(); y += rows) {
            const Canvas band = canvas.clipped(dirty.intersection({dirty.x, y, dirty.width, rows}));
            backdrop.paint(band);
            for (const Entry* entry : touching_) {
                if (entry->shown.y < y + rows && entry->shown.bottom() > y)
                    entry->stamp.draw(band.clipped(entry->shown));
            }
        }
        buffer.markDirty(dirty.moved(area.x, area.y));
    }
    painted_.swap(entries_);
    entries_.clear();
    group_ = 0;
}

}  // namespace koolkey
