#include "render/hud_views.h"

#include "base/text.h"
#include "render/effects.h"

namespace koolkey {

Image CaptionView::plate(WordArt& words, std::string_view text, Font font, Color color, int maxWidth) const {
    constexpr std::size_t kMostLines = 6;
    if (font.pixels == 0) return {};
    TextCache& texts = words.texts();
    const int padding = font.pixels * 2 / 3;
    const int room = std::max(maxWidth - 2 * padding, 1);
    std::vector<std::string> lines = texts.wrap(text, font, room);
    if (lines.size() > kMostLines) {
        lines[kMostLines - 1] += ' ' + lines[kMostLines];
        lines.resize(kMostLines);
    }
    int width = 0;
    for (const std::string& line : lines) width = std::clamp(texts.width(line, font), width, room);

    Image image({width + 2 * padding, static_cast<int>(lines.size()) * font.lineHeight() + padding});
    const Canvas canvas(image);
    canvas.fillRounded(image.bounds(), padding * 0.5, theme::kBackground.faded(0.9));
    canvas.outlineRounded(image.bounds(), padding * 0.5, layout_.thickness(0.6), theme::kLine);
    for (Rect box{padding, padding / 2, width, font.lineHeight()}; const std::string& line : lines) {
        texts.draw(canvas, line, box, font, color);
        box.y += box.height;
    }
    return image;
}

void CaptionView::showKeyNames(Scene& scene, WordArt& words, const KeyView& keys,
                               const Performance& performance, const PlayfieldExtras& extras) {
    // They fade with each of the last notes of a first combo this long.
    constexpr int kGoneAtCombo = 12;
    constexpr int kFadingNotes = 4;
    const int faded = extras.paused ? 0 : performance.score().maxCombo - kGoneAtCombo + kFadingNotes;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const Rect& column = layout_.lanes[lane];
        const Sprite& name = keys_[lane].of(extras.laneKeys[lane], [&](std::string_view text) {
            // A long name, such as "Left Shift", is set smaller so that it fits its lane.
            const double letters = std::max(static_cast<double>(toUtf32(text).size()), 3.0);
            const int pixels =
                std::min(layout_.pixels(14), roundToInt(column.width / std::max(0.8 * letters, 4.0)));
            const double capitals = std::min(13 * layout_.unit, column.width / letters);
            return keys.labelNeedsPlate(lane)
                       ? plate(words, text, {pixels, Weight::Bold}, theme::kText, column.width)
                       : words.draw(text, capitals, theme::kText, column.width * 9 / 10, Weight::Bold);
        });
        scene.addCentered(name, column.centerX(), keys.labelY(lane, performance.keyDown(lane)),
                          kWhite.faded(fadeOut(faded, kFadingNotes)));
    }
    scene.endGroup();
}

void CaptionView::show(Scene& scene, WordArt& words, const PlayfieldExtras& extras, double titleOpacity) {
    const auto heading = [&](Caption& caption, std::string_view text, double units, double y, Color color,
                             Weight weight) {
        const Sprite& line = caption.of(text, [&](std::string_view) {
            return words.draw(text, units * heading_.unit, color, heading_.area.width, weight);
        });
        scene.add(line, heading_.area.x, heading_.y + heading_.pixels(y) - line.height() / 2,
                  kWhite.faded(titleOpacity));
    };
    if (heading_.shown) {
        heading(title_, extras.title, 13, 15, theme::kText, Weight::Display);
        heading(subtitle_, extras.subtitle, 8, 34, theme::kMuted.mixed(theme::kText, 0.4), Weight::Semibold);
    }
    scene.endGroup();

    const auto plated = [&](Caption& caption, std::string_view text, double units, Color color,
                            int maxWidth) -> const Sprite& {
        return caption.of(text, [&](std::string_view) {
            return plate(words, text, {layout_.pixels(units), Weight::Semibold}, color, maxWidth);
        });
    };
    const int margin = layout_.pixels(8);
    const int whole = layout_.size.width - 2 * margin;
    scene.addCentered(plated(hint_, extras.hint, 11, theme::kText, whole), layout_.stage.centerX(),
                      layout_.orientedY(layout_.hitY - layout_.pixels(60)));
    scene.endGroup();

    // A toast keeps beside the stage, unless there is no room to read it there.
    const int beside = layout_.stage.x - layout_.wing - 2 * margin;
    const Sprite& toast =
        plated(toast_, extras.toast, 10.5, theme::kAccent, beside > layout_.pixels(100) ? beside : whole);
    scene.add(toast, margin, layout_.pixels(450) - toast.height());
    scene.endGroup();
    const Sprite& diagnostics = plated(diagnostics_, extras.diagnostics, 9, theme::kText, whole);
    scene.add(diagnostics, margin, layout_.size.height - margin - diagnostics.height());
    scene.endGroup();
}

}  // namespace koolkey
