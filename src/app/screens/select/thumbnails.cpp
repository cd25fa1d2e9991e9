#include "app/screens/select/thumbnails.h"

#include <algorithm>

#include "render/canvas.h"
#include "render/generated_art.h"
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
    return set.folder + '\n' + backgroundOfSet(set) + '\n' + set.title;
}

Image loadThumbnail(const Graphics& graphics, const SongSet& set, Size size) {
    const Folder folder = set.open();
    const Folder::File* file = folder.find(backgroundOfSet(set), {".jpg", ".png", ".jpeg"});
    Result<Image> image = file ? loadImage(graphics, *file, size) : Error{};
    return image ? std::move(*image) : generatedBackdrop(set.title, size);
}

}  // namespace

const Image* Thumbnails::of(const SharedSet& set, Size size) {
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
