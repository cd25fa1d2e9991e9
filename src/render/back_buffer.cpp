#include "render/back_buffer.h"

namespace koolkey {
namespace {

constexpr std::size_t kMostDirtyRects = 24;
// This is what one more BitBlt is taken to cost, in pixels copied.
constexpr std::int64_t kCallCost = 12'000;

std::int64_t wasteOfJoining(const Rect& a, const Rect& b) {
    return a.united(b).area() - a.area() - b.area();
}

class MemorySurface final : public Surface {
public:
    explicit MemorySurface(Size size)
        : pixels_({std::max(size.width, 1), std::max(size.height, 1)}, kBlack) {}

    Canvas canvas() override { return Canvas(pixels_); }
    bool present(std::span<const Rect> /*areas*/) override { return true; }

private:
    Image pixels_;
};

}  // namespace

BackBuffer::BackBuffer(Size size) : BackBuffer(std::make_unique<MemorySurface>(size)) {}

BackBuffer::BackBuffer(std::unique_ptr<Surface> surface)
    : surface_(std::move(surface)), canvas_(surface_->canvas()) {
    dirty_.reserve(kMostDirtyRects);
    markAllDirty();
}

void BackBuffer::markDirty(const Rect& area) {
    Rect added = area.intersection(bounds());
    if (added.empty()) return;
    while (!dirty_.empty()) {
        const auto nearest = std::ranges::min_element(
            dirty_, {}, [&](const Rect& other) { return wasteOfJoining(added, other); });
        if (dirty_.size() < kMostDirtyRects && wasteOfJoining(added, *nearest) > kCallCost) break;
        added = added.united(*nearest);
        dirty_.erase(nearest);
    }
    dirty_.push_back(added);
}

void BackBuffer::present() {
    if (!dirty_.empty() && surface_->present(dirty_)) dirty_.clear();
}

}  // namespace koolkey
