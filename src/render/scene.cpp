#include "render/scene.h"

#include "render/backdrop.h"

namespace koolkey {
namespace {

// This is more than the fullest playfield has.
constexpr std::size_t kMostStamps = 5120;
// They are so few that they stay in the nearest caches from the backdrop to the last stamp.
constexpr int kPixelsPerBand = 8192;

}  // namespace

Scene::Scene(Size size, std::span<const int> edges) : bounds_(Rect::of(size)), grid_(size, edges) {
    entries_.reserve(kMostStamps);
    painted_.reserve(kMostStamps);
    invalidate(bounds_);
}

void Scene::endGroup() {
    ++group_;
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

void Scene::markChanges() {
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
}

void Scene::paintBand(const Backdrop& backdrop, const Canvas& band) const {
    backdrop.paint(band);
    for (const Entry& entry : entries_) {
        if (entry.shown.overlaps(band.clip())) entry.stamp.draw(band.clipped(entry.shown));
    }
}

void Scene::paint(const Backdrop& backdrop, BackBuffer& buffer, const Rect& area) {
    markChanges();
    const Canvas canvas = buffer.canvas().part(area);
    for (const Rect& dirty : grid_.take()) {
        const int rows = std::max(1, kPixelsPerBand / dirty.width);
        for (int y = dirty.y; y < dirty.bottom(); y += rows) {
            paintBand(backdrop, canvas.clipped(dirty.intersection({dirty.x, y, dirty.width, rows})));
        }
        buffer.markDirty(dirty.moved(area.x, area.y));
    }
    painted_.swap(entries_);
    entries_.clear();
    group_ = 0;
}

}  // namespace koolkey
