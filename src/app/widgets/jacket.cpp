#include "app/widgets/jacket.h"

#include "ui/widgets.h"

namespace koolkey {

void Jacket::draw(Ui& ui, const Box& box, const Wallpaper& wallpaper, const std::string& title) {
    ui.fill({box.x + 8, box.y + 8, box.width, box.height}, kPink);
    ui.fill(box.inset(-3), kText);
    const Rect area = ui.pixels(box);
    if (wallpaper.picture()->empty() || area.empty()) return ui.fill(box, kPanel);
    if (std::exchange(generation_, wallpaper.generation()) != wallpaper.generation() ||
        image_.size() != area.size())
        image_ = scaledToCover(*wallpaper.picture(), area.size());
    ui.canvas().copy(image_, area.x, area.y);
    if (!wallpaper.generated()) return;
    const Box band = Box(box).cutBottom(box.height / 2);
    ui.verticalGradient(band, kTransparent, kBackground.faded(0.8));
    Box inside = band.inset(16, 12);
    const Style style = shrunkToFit(ui, title, inside.width, {box.height / 7, kText, Weight::Display}, 0.55);
    ui.paragraph(title,
                 inside.cutBottom(std::min(ui.paragraphHeight(title, inside.width, style), inside.height)),
                 style);
}

}  // namespace koolkey
