#include "render/backdrop.h"

#include "render/cabinet.h"
#include "render/pixel_rows.h"
#include "render/theme.h"

namespace koolkey {

Backdrop::Backdrop(const StageLayout& layout, const Skin& skin, int dimPercent, SpriteMaker& maker)
    : layout_(layout), ini_(skin.ini), dim_(Color::rgb(0x050716).faded(dimPercent / 100.0)) {
    const auto side = [&](const Picture& picture) {
        return maker.sprite(picture, {sizeAt(picture, layout.unit).width,
                                      picture && picture.first().height() == 1 ? 1 : layout.size.height});
    };
    left_ = ini_.cabinet ? Sprite(cabinetWing(layout, false)) : side(skin.stageLeft);
    right_ = ini_.cabinet ? Sprite(cabinetWing(layout, true)) : side(skin.stageRight);
    // osu! draws a skin's hit line this much taller than its file.
    constexpr double kHintStretch = 1.44;
    hint_ = maker.sprite(skin.stageHint,
                         {layout.stage.width, layout.pixels(skin.stageHint.unitsTall() * kHintStretch)});
    band_ = Rect::between(layout.stage.x - left_.width(), 0, layout.stage.right() + right_.width(),
                          layout.size.height)
                .intersection(Rect::of(layout.size));
    image_ = Image(band_.size());
    setBackground(shared({}));
}

void Backdrop::setBackground(SharedImage background) {
    const bool fits = background->empty() || background->size() == layout_.size;
    background_ = fits ? std::move(background) : shared(scaledToCover(*background, layout_.size));
    shades_.assign(layout_.size.height, 0);
    const Canvas shades(shades_.data(), {1, layout_.size.height});
    if (background_->empty()) {
        shades.verticalGradient(shades.bounds(), theme::kBackground, theme::kPanel);
    } else {
        shades.fill(shades.bounds(), dim_);
        // These keep the title, score and counts readable over a bright picture.
        shades.verticalGradient({0, 0, 1, layout_.pixels(110)}, kBlack.faded(0.5), kTransparent);
        shades.verticalGradient(Rect::between(0, layout_.pixels(320), 1, layout_.size.height), kTransparent,
                                kBlack.faded(0.7));
    }
    for (int y = 0; y < band_.height; ++y) paintBackground(y, band_.x, band_.right(), image_.row(y));

    const Canvas canvas = Canvas(image_).part(Rect::of(layout_.size).moved(-band_.x, 0));
    const Rect& stage = layout_.stage;
    Stamp{&left_,
          {stage.x - left_.width(), 0, left_.width(), stage.height},
          kWhite,
          ini_.cabinet && layout_.upscroll}
        .draw(canvas);
    Stamp{&right_, {stage.right(), 0, right_.width(), stage.height}, kWhite, ini_.cabinet && layout_.upscroll}
        .draw(canvas);
    drawLanes(canvas);
    if (layout_.coverY != 0) {
        const int edge = layout_.thickness(1.5);
        canvas.fill(layout_.oriented({stage.x, 0, stage.width, layout_.coverY}), theme::kPanel);
        canvas.fill(layout_.oriented({stage.x, layout_.coverY - edge, stage.width, edge}), theme::kLine);
    }

    const Rect kept = layout_.stage.intersection(band_).moved(-band_.x, 0);
    stageRows_.assign(image_.height(), 0);
    for (int y = 1; y < image_.height(); ++y) {
        const bool alike =
            std::equal(image_.row(y) + kept.x, image_.row(y) + kept.right(), image_.row(y - 1) + kept.x);
        stageRows_[y] = alike ? stageRows_[y - 1] : y;
    }
}

void Backdrop::paintBackground(int y, int begin, int end, std::uint32_t* to) const {
    if (begin >= end) return;
    if (background_->empty()) return fillRow(to, end - begin, shades_[y]);
    copyRowUnder(to, background_->row(y) + begin, end - begin, shades_[y]);
}

void Backdrop::paint(const Canvas& canvas) const {
    const Rect& clip = canvas.clip();
    if (clip.x >= layout_.stage.x && clip.right() <= layout_.stage.right()) {
        for (int y = clip.y; y < clip.bottom(); ++y)
            copyRow(canvas.row(y) + clip.x, image_.row(stageRows_[y]) + (clip.x - band_.x), clip.width);
        return;
    }
    const auto within = [&](int x) { return std::clamp(x, clip.x, clip.right()); };
    const int bandLeft = within(band_.x);
    const int left = within(layout_.stage.x);
    const int right = within(layout_.stage.right());
    const int bandRight = within(band_.right());
    for (int y = clip.y; y < clip.bottom(); ++y) {
        std::uint32_t* const to = canvas.row(y);
        const auto copy = [&](int row, int begin, int end) {
            if (begin < end) copyRow(to + begin, image_.row(row) + (begin - band_.x), end - begin);
        };
        paintBackground(y, clip.x, bandLeft, to + clip.x);
        copy(y, bandLeft, left);
        copy(stageRows_[y], left, right);
        copy(y, right, bandRight);
        paintBackground(y, bandRight, clip.right(), to + bandRight);
    }
}

void Backdrop::drawLanes(const Canvas& canvas) const {
    const Rect& stage = layout_.stage;
    for (int lane = 0; lane < kLaneCount; ++lane) canvas.fill(layout_.lanes[lane], ini_.lanes[lane].color);
    if (ini_.cabinet) drawCabinetBed(canvas, layout_);
    for (int line = 0; line <= kLaneCount; ++line) {
        const int width = layout_.thickness(ini_.lineWidths[line] / kSkinPixelsPerUnit);
        const int left = line == 0 ? stage.x : layout_.lanes[line - 1].right();
        const int right = line == kLaneCount ? stage.right() : layout_.lanes[line].x;
        canvas.fill(layout_.oriented({(left + right - width) / 2, 0, width, layout_.hitY}), ini_.lineColor);
    }
    const Rect hintPlace{stage.x, layout_.hitY - hint_.height() / 2, hint_.width(), hint_.height()};
    Stamp{&hint_, layout_.oriented(hintPlace), kWhite, layout_.upscroll}.draw(canvas);
    if (ini_.judgementLine) {
        const Rect line{stage.x, layout_.hitY, stage.width, layout_.thickness(1 / kSkinPixelsPerUnit)};
        canvas.fill(layout_.oriented(line), ini_.judgementLineColor);
    }
}

}  // namespace koolkey
