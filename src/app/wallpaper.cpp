#include "app/wallpaper.h"

#include "app/background.h"
#include "render/pixel_rows.h"
#include "render/theme.h"

namespace koolkey {

void Wallpaper::show(std::string identity, std::function<Folder()> set, std::string file, std::string title) {
    if (identity == identity_ && file == file_ && title == title_) return;
    identity_ = std::move(identity);
    set_ = std::move(set);
    file_ = std::move(file);
    title_ = std::move(title);
    stale_ = true;
}

void Wallpaper::show(const LoadedMap& map) {
    show(
        map.setKey(), [folder = map.folder] { return folder; }, map.chart.info.backgroundFile,
        map.chart.info.title);
    // Another song's picture would be the wrong one to show meanwhile, and takes as much memory again.
    if (!ready()) picture_ = shared({});
}

void Wallpaper::update(Size window) {
    if (!set_ || (!stale_ && window == size_)) return;
    stale_ = false;
    size_ = window;
    const auto load = [graphics = graphics_, set = set_, file = file_, title = title_, window](Job&) {
        return loadBackground(graphics, set(), file, title, window);
    };
    job_.replace(load, [this](Background loaded) {
        picture_ = shared(std::move(loaded.picture));
        problem_ = std::move(loaded.problem);
        generated_ = loaded.generated;
        ++generation_;
    });
}

void Wallpaper::draw(const Canvas& canvas, double dimming) const {
    if (picture_->size() != canvas.bounds().size()) {
        canvas.verticalGradient(canvas.bounds(), theme::kBackground.mixed(theme::kRaised, 0.5),
                                theme::kBackground);
        return;
    }
    const Rect& clip = canvas.clip();
    const std::uint32_t dim = theme::kBackground.faded(dimming).premultiplied();
    for (int y = clip.y; y < clip.bottom(); ++y)
        copyRowUnder(canvas.row(y) + clip.x, picture_->row(y) + clip.x, clip.width, dim);
}

}  // namespace koolkey
