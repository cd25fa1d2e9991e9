#include "render/sprite.h"

#include <atomic>
#include <cmath>

#include "render/pixel_rows.h"

namespace koolkey {
namespace {

std::atomic<std::uint32_t> lastSpriteSerial{0};
const Sprite kNoSprite;

}  // namespace

Sprite::Sprite(Image image) : image_(std::move(image)), serial_(++lastSpriteSerial) {
    rows_.reserve(height());
    for (int y = 0; y < height(); ++y) {
        const Spans& spans = rows_.emplace_back(spansOf(image_.row(y), width()));
        ink_ = ink_.united(Rect::between(spans.begin, y, spans.end, y + 1));
    }
    // Rows are drawn four pixels at a time, so they may as well take some that are empty.
    for (Spans& spans : rows_) {
        if (spans.kind == RowKind::Even) continue;
        spans.end = std::min(spans.end + ((spans.begin - spans.end) & 3), ink_.right());
        spans.begin = std::max(spans.begin - ((spans.begin - spans.end) & 3), ink_.x);
    }
}

Sprite::Spans Sprite::spansOf(const std::uint32_t* row, int width) {
    Spans spans{.end = width};
    while (spans.end > 0 && row[spans.end - 1] == 0) --spans.end;
    while (spans.begin < spans.end && row[spans.begin] == 0) ++spans.begin;
    spans.opaqueBegin = spans.opaqueEnd = spans.end;
    int longest = 15;  // A shorter run is not worth a call of its own.
    for (int x = spans.begin, run = 0; x < spans.end; ++x) {
        run = Color{row[x]}.alpha() == 255 ? run + 1 : 0;
        if (run > longest) {
            longest = run;
            spans.opaqueBegin = x + 1 - run;
            spans.opaqueEnd = x + 1;
        }
    }
    const std::span inked(row + spans.begin, row + spans.end);
    if (std::ranges::all_of(inked, [&](std::uint32_t pixel) { return pixel == inked.front(); })) {
        spans.kind = RowKind::Even;
    } else if (std::ranges::all_of(inked, [](std::uint32_t pixel) { return Color{pixel}.alpha() == 0; })) {
        spans.kind = RowKind::Light;
    }
    return spans;
}

void Sprite::drawRow(int row, int begin, int end, std::uint32_t* to, std::uint32_t premultipliedTint) const {
    const Spans& spans = rows_[row];
    const int first = std::max(begin, spans.begin);
    const int last = std::min(end, spans.end);
    if (first >= last) return;
    const std::uint32_t* from = image_.row(row) + first;
    to += first - begin;
    if (spans.kind == RowKind::Even) {
        std::uint32_t color = *from;
        tintRow(&color, 1, premultipliedTint);
        return fillRow(to, last - first, color);
    }
    if (spans.kind == RowKind::Light) return addRowTinted(to, from, last - first, premultipliedTint);
    if (premultipliedTint != kWhite.argb) return blendRowTinted(to, from, last - first, premultipliedTint);
    const int copyBegin = std::clamp(spans.opaqueBegin, first, last) - first;
    const int copyEnd = std::clamp(spans.opaqueEnd, first, last) - first;
    blendRowAround(to, from, last - first, copyBegin, copyEnd);
}

Rect Stamp::bounds() const {
    if (tint.alpha() == 0) return {};
    if (!sprite) return place;
    const Rect& ink = sprite->ink();
    if (place.height != sprite->height()) return {place.x + ink.x, place.y, ink.width, place.height};
    return {place.x + ink.x, flipped ? place.bottom() - ink.bottom() : place.y + ink.y, ink.width,
            ink.height};
}

void Stamp::draw(const Canvas& canvas) const {
    if (!sprite) return canvas.fill(place, tint);
    const Rect shown = canvas.clip().intersection(bounds());
    const std::uint32_t factors = tint.premultiplied();
    const int rows = sprite->height();
    for (int y = shown.y; y < shown.bottom(); ++y) {
        int row = flipped ? place.bottom() - 1 - y : y - place.y;
        if (fit == RowFit::RepeatLast || rows == 1) {
            row = std::min(row, rows - 1);
        } else if (place.height != rows) {
            row = fit == RowFit::Repeat ? row % rows : static_cast<int>((row + 0.5) * rows / place.height);
        }
        sprite->drawRow(row, shown.x - place.x, shown.right() - place.x, canvas.row(y) + shown.x, factors);
    }
}

const Sprite& Animation::once(double ageMs) const {
    if (frames_.empty()) return kNoSprite;
    const auto last = static_cast<double>(frames_.size() - 1);
    return frames_[static_cast<std::size_t>(std::clamp(ageMs / frameMs_, 0.0, last))];
}

const Sprite& Animation::looped(double timeMs) const {
    if (frames_.size() < 2) return first();
    const double period = frameMs_ * static_cast<double>(frames_.size());
    return once(timeMs - period * std::floor(timeMs / period));
}

}  // namespace koolkey
