#include "app/transition.h"

#include "render/pixel_rows.h"

namespace koolkey {
namespace {

constexpr double kTransitionMs = 120;
// The new screen shows from its first frame, so a key is seen to act and no note is hidden.
constexpr double kFirstOldShare = 0.6;
constexpr int kRowsPerStrip = 64;

}  // namespace

void Transition::begin(const BackBuffer& picture) {
    firstFrameAt_.reset();
    windowSize_ = picture.size();
    old_ = Image({(windowSize_.width + 1) / 2, (windowSize_.height + 1) / 2});
    for (int y = 0; y < old_.height(); ++y) {
        const std::uint32_t* row = picture.canvas().row(2 * y);
        for (int x = 0; x < windowSize_.width; x += 2) old_.row(y)[x / 2] = row[x];
    }
}

void Transition::blendInto(const Canvas& strip, double oldShare) const {
    const auto kept = static_cast<std::uint8_t>(255 * (1 - oldShare));
    std::vector<std::uint32_t> doubled(windowSize_.width);
    for (int y = strip.clip().y; y < strip.clip().bottom(); ++y) {
        if (y % 2 == 0) {
            for (int x = 0; x < windowSize_.width; ++x) doubled[x] = old_.row(y / 2)[x / 2];
        }
        fadeRowToward(strip.row(y), doubled.data(), windowSize_.width, kept);
    }
}

void Transition::present(BackBuffer& picture, Instant time) {
    if (!running()) return picture.present();
    if (!firstFrameAt_) firstFrameAt_ = time;
    const double share = kFirstOldShare * (1 - (time - *firstFrameAt_) / kTransitionMs);
    if (share <= 0 || windowSize_ != picture.size()) {
        old_ = {};
        picture.markAllDirty();
        return picture.present();
    }
    picture.markClean();
    for (int y = 0; y < windowSize_.height; y += kRowsPerStrip) {
        const Canvas strip = picture.canvas().clipped({0, y, windowSize_.width, kRowsPerStrip});
        const Image drawn = strip.toImage();
        blendInto(strip, share);
        picture.markDirty(strip.clip());
        picture.present();
        strip.copy(drawn, 0, y);
    }
}

}  // namespace koolkey
