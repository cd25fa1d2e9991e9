#include "render/banner_view.h"

#include "base/message.h"
#include "render/bursts.h"
#include "render/effects.h"

namespace koolkey {
namespace {

constexpr double kBannerLean = 0.16;  // It is that of the lettering.
constexpr double kCardUnits = 116;
constexpr double kBandUnits = 66;

// Goes from 1 at age 0 down to 0, quickly at first.
double settling(double ageMs, double lengthMs) {
    return std::pow(std::clamp(1 - ageMs / lengthMs, 0.0, 1.0), 3);
}

// Draws a dark slab, with an edge above and below it.
void drawSlab(const Canvas& canvas, const Rect& area, int edge, Color top, Color bottom) {
    const double lean = kBannerLean * area.height;
    canvas.fillSlanted(area, lean, theme::kBackground);
    canvas.clipped({area.x, area.y, area.width, edge}).fillSlanted(area, lean, top);
    canvas.clipped({area.x, area.bottom() - edge, area.width, edge}).fillSlanted(area, lean, bottom);
}

}  // namespace

BannerView::BannerView(const StageLayout& layout, const PlayfieldStyle& style, WordArt& words)
    : layout_(layout),
      flashes_(style.flashes),
      motion_(style.motion),
      fallingY_(std::min(layout.pixels(235), layout.hitY - layout.pixels(110))),
      glow_(makeGlow(layout.stage.width)) {
    Image band({std::min(layout.pixels(420), layout.size.width), layout.pixels(kBandUnits)});
    drawSlab(Canvas(band), band.bounds(), layout.thickness(2.5), kWhite, kWhite);
    const auto ending = [&](const std::string& text, Color color) {
        return Ending{Sprite(words.draw(text, 36 * layout.unit, color, band.width() * 9 / 10)), color};
    };
    fullCombo_ = ending(tr("field.full_combo"), colorOf(Verdict::Cool));
    allKool_ = ending(tr("field.all_kool"), theme::kAccent);
    failed_ = ending(tr("field.failed"), theme::kDanger);
    band_ = Sprite(std::move(band));
    for (std::size_t i = 0; i < counts_.size(); ++i) {
        Image disc({layout.pixels(60), layout.pixels(60)});
        const Canvas canvas(disc);
        canvas.fillRounded(disc.bounds(), disc.width(), theme::kBackground.faded(0.8));
        canvas.outlineRounded(disc.bounds(), disc.width(), 3 * layout.unit, theme::kPink);
        const Image figure = words.draw(std::to_string(i + 1), 30 * layout.unit, theme::kText);
        const Rect place = disc.bounds().centered(figure.size());
        canvas.blend(figure, place.x, place.y);
        counts_[i] = Sprite(std::move(disc));
    }
}

void BannerView::setArt(SharedImage art) {
    art_ = std::move(art);
    card_ = {};
}

Image BannerView::drawTitleCard(WordArt& words, const PlayfieldExtras& extras) const {
    const auto at = [this](double units) { return layout_.pixels(units); };
    Image card({std::min(at(520), layout_.size.width - at(16)), at(kCardUnits)});
    const Canvas canvas(card);
    const Rect slab = Rect::between(at(40), at(14), card.width() - at(5), card.height() - at(16));
    canvas.fillSlanted(slab.moved(at(5), at(5)), kBannerLean * slab.height, theme::kPink);
    drawSlab(canvas, slab, layout_.thickness(2), theme::kAccent, kTransparent);

    int left = slab.x + at(26);
    if (art_ && !art_->empty()) {
        const Rect jacket{0, 0, card.height(), card.height()};
        const Rect inside = jacket.inset(layout_.thickness(2.5));
        canvas.fill(jacket, theme::kText);
        if (!inside.empty()) canvas.blend(scaledToCover(*art_, inside.size()), inside.x, inside.y);
        left = jacket.right() + at(16);
    }
    const auto write = [&](std::string_view text, double units, double y, Color color, Weight weight) {
        const double capitals = units * layout_.unit;
        const Image line = words.draw(text, capitals, color, slab.right() - at(16) - left, weight);
        canvas.blend(line, left - WordArt::marginOf(capitals), at(y) - line.height() / 2);
    };
    write(extras.title, 25, 47, theme::kText, Weight::Display);
    write(extras.subtitle, 10.5, 78, theme::kAccent, Weight::Semibold);
    return card;
}

double BannerView::showTitleCard(Scene& scene, WordArt& words, const PlayfieldExtras& extras,
                                 const Chart& chart, const ScrollWindow& window, double time) {
    constexpr double kStaysMs = 3200;
    constexpr double kFadeMs = 200;
    constexpr double kGoneBeforeNoteMs = 300;
    constexpr double kSlideMs = 420;
    double opacity = 0;
    if (extras.opening && extras.titleCard) {
        const Sprite& card =
            card_.of(extras.title, [&](std::string_view) { return drawTitleCard(words, extras); });
        double first = chart.scroll.positionAt(chart.firstStart());
        for (const std::vector<Mine>& mines : chart.mines) {
            if (!mines.empty()) first = std::min(first, mines.front().position);
        }
        const double age = time - *extras.opening;
        const double end = std::min(*extras.opening + kStaysMs, chart.firstStart() - kGoneBeforeNoteMs);
        const double fadePixels = 90 * layout_.unit;
        const double gap = fallingY_ - kCardUnits / 2 * layout_.unit - window.yOf(first);
        opacity = std::min(fadeOut(time - end + kFadeMs, kFadeMs), fadeOut(fadePixels - gap, fadePixels));
        const double slide = motion_ ? (1 - opacity) * 0.4 - settling(age, kSlideMs) : 0;
        scene.addCentered(card, layout_.stage.centerX() + layout_.pixels(70 * slide),
                          layout_.orientedY(fallingY_), kWhite.faded(opacity));
    }
    scene.endGroup();
    return opacity;
}

void BannerView::show(Scene& scene, const Performance& performance, double time,
                      const PlayfieldExtras& extras) const {
    if (extras.countdown > 0) {
        scene.addCentered(counts_.at(extras.countdown - 1), layout_.stage.centerX(),
                          layout_.orientedY(layout_.pixels(70)));
    }
    if (extras.opening && performance.finished()) {
        const Lamp lamp = lampOf(performance.score(), performance.failed());
        const double age = time - performance.lastEventTime();
        if (performance.failed()) {
            // Its music stops, and time with it.
            showEnding(scene, failed_, std::numeric_limits<double>::infinity());
        } else if (lamp >= Lamp::FullCombo) {
            showEnding(scene, lamp == Lamp::AllKool ? allKool_ : fullCombo_, age);
        }
    }
    scene.endGroup();
}

void BannerView::showEnding(Scene& scene, const Ending& ending, double age) const {
    constexpr double kLandingMs = 240;
    constexpr double kLightMs = 800;
    constexpr int kStreaks = 14;
    const int x = layout_.stage.centerX();
    const int y = layout_.orientedY(fallingY_);
    const double landing = motion_ ? settling(age, kLandingMs) : 0;
    const double flown = motion_ ? 1 - settling(age, kLightMs) : 1;
    const double light = flashes_ ? fadeOut(age, kLightMs, 24) : 0;

    const int foot = layout_.wing > 0 ? layout_.deckY : layout_.hitY;
    const int height = roundToInt(foot * (0.3 + 0.7 * flown));
    scene.add({&glow_, layout_.oriented({layout_.stage.x, foot - height, glow_.width(), height}),
               ending.color.faded(0.8 * light), layout_.upscroll});
    for (int streak = 0; motion_ && streak < kStreaks; ++streak) {
        const int side = streak % 2 == 0 ? 1 : -1;
        const int row = streak * 5 % kStreaks - kStreaks / 2;
        const double lift = (row < 0 ? -kBandUnits : kBandUnits) / 2 + (row + 0.5) * 5;
        const double out = flown * (150 + 12 * (streak * 3 % kStreaks));
        const Size size{layout_.pixels(14 + 130 * (1 - flown)), layout_.thickness(1 + streak % 3)};
        scene.fill(Rect{x + side * layout_.pixels(out), y + layout_.pixels(lift), 0, 0}.centered(size),
                   ending.color.mixed(kWhite, streak % 3 / 2.0).faded(light));
    }
    const auto stretched = [&](const Sprite& sprite, double factor, Color tint) {
        const Size size{sprite.width(), roundToInt(sprite.height() * factor)};
        scene.add({&sprite, Rect{x, y, 0, 0}.centered(size), tint});
    };
    stretched(band_, 1 - 0.6 * landing, ending.color);
    stretched(ending.word, 1 + 0.9 * landing, kWhite);
}

}  // namespace koolkey
