#include "app/screens/select/thumbnails.h"

#include <algorithm>

#include "render/canvas.h"
#include "render/image_file.h"

namespace koolkey {
namespace {

// Several screens of rows: 4 MB at 1920x1080, and 15 MB at 3840x2160.
constexpr std::size_t kMostThumbnails = 96;

const std::string& backgroundOfSet(const SongSet& set) {
    const auto found =
        std::ranges::find_if(set.maps, [](const MapInfo& map) { return !map.background.empty(); });
    return (found == set.maps.end() ? set.maps.front() : *found).background;
}

std::string thumbnailIdentity(const SongSet& set) {
    return set.folder + '\n' + backgroundOfSet(set);
}

Image withRoundCorners(Image image) {
    Image shape(image.size());
    Canvas(shape).fillRounded(shape.bounds(), image.height() / 8.0, kWhite);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.row(y)[x] = Color{image.row(y)[x] | 0xFF000000}
                                  .faded(Color{shape.row(y)[x]}.alpha() / 255.0)
                                  .premultiplied();
        }
    }
    return image;
}

Image loadThumbnail(const Graphics& graphics, const SongSet& set, Size size) {
    const Folder folder = set.open();
    const Folder::File* file = folder.find(backgroundOfSet(set), {".jpg", ".png", ".jpeg"});
    Result<Image> image = file ? loadImage(graphics, *file, size) : Image();
    return image ? withRoundCorners(std::move(*image)) : Image();
}

}  // namespace

const Image* Thumbnails::of(const SharedSet& set, Size size) {
    static const Image none;
    if (backgroundOfSet(*set).empty()) return &none;
    const std::string identity = thumbnailIdentity(*set);
    const auto found = std::ranges::find_if(
        kept_, [&](const Thumbnail& each) { return each.size == size && each.identity == identity; });
    if (found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
        return &found->image;
    }
    // Its arrival draws the rows again, which asks for the next one that is still on the screen.
    if (job_.busy()) return nullptr;
    job_.add([graphics = graphics_, set,
              size](Job&) -> Result<Image> { return loadThumbnail(graphics, *set, size); },
             [this, identity, size](Result<Image> image) {
                 kept_.push_front({identity, size, image ? std::move(*image) : Image()});
                 if (kept_.size() > kMostThumbnails) kept_.pop_back();
             });
    return nullptr;
}

}  // namespace koolkey
