#include "app/wallpaper.h"

#include "render/image_file.h"
#include "render/pixel_rows.h"
#include "render/theme.h"

namespace koolkey {

void Wallpaper::show(std::string identity, std::function<Folder()> set, std::string file) {
    if (identity == identity_ && file == file_) return;
    identity_ = std::move(identity);
    set_ = std::move(set);
    file_ = std::move(file);
    stale_ = true;
}

void Wallpaper::show(const LoadedMap& map) {
    show(map.setKey(), [folder = map.folder] { return folder; }, map.chart.info.backgroundFile);
}

void Wallpaper::update(Size window) {
    if (!set_ || (!stale_ && window == size_)) return;
    stale_ = false;
    size_ = window;
    const auto load = [graphics = graphics_, set = set_, name = file_, window](Job&) -> Result<Image> {
        const Folder folder = set();
        const Folder::File* file = folder.find(name, {".jpg", ".png", ".jpeg"});
        if (!file) return Image();
        Result<Image> loaded = loadImage(graphics, *file, window);
        if (!loaded) return named(file->name, loaded.error());
        return loaded;
    };
    job_.replace(load, [this](Result<Image> loaded) {
        picture_ = shared(loaded ? std::move(*loaded) : Image());
        problem_ = loaded ? "" : loaded.error().message;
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
