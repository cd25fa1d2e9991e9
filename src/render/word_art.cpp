#include "render/word_art.h"

#include <cmath>

#include "render/pixel_rows.h"
#include "render/theme.h"

namespace koolkey {

Image WordArt::draw(std::string_view text, double capitals, Color color, int maxWidth, Weight weight) {
    constexpr double kCapitalsPerEm = 0.72;
    constexpr double kLeastShare = 0.62;
    const int margin = marginOf(capitals);
    const int room = maxWidth - 2 * margin;
    Font font{roundToInt(capitals / kCapitalsPerEm), weight};
    if (font.pixels < 1 || room < 1) return {};
    if (const int wanted = texts_.width(text, font); wanted > room) {
        const double share = std::max(0.98 * room / wanted, kLeastShare);
        font.pixels = std::max(1, static_cast<int>(font.pixels * share));
    }

    Image face({std::min(texts_.width(text, font), room) + 2 * margin, font.pixels * 5 / 4 + 2 * margin});
    texts_.draw(Canvas(face), text, face.bounds().inset(margin, 0), font, kWhite);
    Image rimmed(face.size());
    const Canvas canvas(rimmed);
    const int reach = std::max(1, roundToInt(capitals / 16));
    const Color rim = theme::kBackground.faded(capitals < 16 ? 0.4 : 0.7);
    for (const Point to : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}, Point{0, 2}})
        canvas.blend(face, to.x * reach, to.y * reach, rim);
    for (int y = 0; y < face.height(); ++y) {
        const double down = (y - face.height() / 2.0) / (font.pixels * kCapitalsPerEm) + 0.5;
        const Color lit = down < 0.55 ? color.mixed(kWhite, 0.6 - down * 1.1)
                                      : color.mixed(kBlack, std::min(down - 0.55, 0.5) * 0.3);
        blendRowTinted(rimmed.row(y), face.row(y), face.width(), lit.premultiplied());
    }
    return rimmed;
}

}  // namespace koolkey
