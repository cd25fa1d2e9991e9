#include "render/hud_views.h"

#include "render/effects.h"

namespace koolkey {

CaptionView::CaptionView(const Graphics& graphics, const StageLayout& layout, const HudLayout& hud,
                         const KeyView& keys)
    : layout_(layout), heading_(hud[HudPart::Title]), texts_(graphics.makeTypesetter()) {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        keyY_[lane] = keys.labelY(lane);
        const int width = layout.lanes[lane].width;
        keys_[lane] = {{std::min(layout.pixels(14), width / 4), Weight::Bold},
                       theme::kText,
                       width,
                       keys.labelNeedsPlate(lane)};
    }
    const int width = layout.size.width - layout.pixels(2 * kSideMarginUnits);
    title_ = {{heading_.pixels(14), Weight::Semibold}, theme::kText, heading_.area.width};
    subtitle_ = {{heading_.pixels(11)}, theme::kMuted.mixed(theme::kText, 0.35), heading_.area.width};
    hint_ = {{layout.pixels(11)}, theme::kText, width, true};
    toast_ = {{layout.pixels(12), Weight::Semibold}, theme::kAccent, width, true};
    diagnostics_ = {{layout.pixels(9)}, theme::kText, width, true};
}

const Sprite& CaptionView::spriteOf(Caption& caption, std::string_view text) {
    if (text == caption.text) return caption.sprite;
    caption.text = text;
    const int padding = caption.onPlate ? caption.font.pixels * 2 / 3 : 0;
    const int width = std::min(texts_.width(text, caption.font) + 2 * padding, caption.maxWidth);
    Image image(text.empty() || caption.font.pixels == 0 ? Size{} : Size{width, caption.font.pixels * 2});
    const Canvas canvas(image);
    if (caption.onPlate) {
        canvas.fillRounded(image.bounds(), padding * 0.8, theme::kPanel.faded(0.92));
        canvas.outlineRounded(image.bounds(), padding * 0.8, layout_.thickness(0.6), theme::kLine);
    }
    texts_.draw(canvas, text, image.bounds().inset(padding, 0), caption.font, caption.color);
    return caption.sprite = Sprite(std::move(image));
}

void CaptionView::show(Scene& scene, const PlayfieldExtras& extras, const Chart& chart, double time) {
    // The key names are gone when the first note is this near.
    constexpr double kKeyNamesGoneMs = 200;
    constexpr double kKeyNamesFadeMs = 400;
    const double fadeStart = chart.firstStart() - kKeyNamesGoneMs - kKeyNamesFadeMs;
    const Color keyTint = kWhite.faded(fadeOut(time - fadeStart, kKeyNamesFadeMs));
    for (int lane = 0; lane < kLaneCount; ++lane) {
        scene.addCentered(spriteOf(keys_[lane], extras.laneKeys[lane]), layout_.lanes[lane].centerX(),
                          keyY_[lane], keyTint);
    }
    scene.endGroup();
    if (heading_.shown) {
        scene.add(spriteOf(title_, extras.title), heading_.area.x, heading_.y);
        scene.add(spriteOf(subtitle_, extras.subtitle), heading_.area.x, heading_.y + heading_.pixels(21));
    }
    scene.endGroup();
    const int middle = layout_.stage.centerX();
    scene.addCentered(spriteOf(hint_, extras.hint), middle,
                      layout_.orientedY(layout_.hitY - layout_.pixels(140)));
    scene.addCentered(spriteOf(toast_, extras.toast), middle, layout_.orientedY(layout_.pixels(60)));
    scene.endGroup();
    const Sprite& diagnostics = spriteOf(diagnostics_, extras.diagnostics);
    scene.add(diagnostics, layout_.pixels(8), layout_.size.height - layout_.pixels(8) - diagnostics.height());
    scene.endGroup();
}

}  // namespace koolkey
