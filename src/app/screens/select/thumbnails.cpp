#include "app/screens/select/thumbnails.h"

#include <algorithm>
#include "app/background.h"

namespace koolkey {
namespace {

const std::string& backgroundOfSet(const SongSet& set) {
    const auto found =
        std::ranges::find_if(set.maps, [](const MapInfo& map) { return !map.background.empty(); });
    return (found == set.maps.end() ? set.maps.front() : *found).background;
}

std::string thumbnailIdentity(const SongSet& set) {
    return set.folder + '\n' + backgroundOfSet(set) + '\n' + set.title;
}

}  // namespace

const Image* Thumbnails::of(const SharedSet& set, Size size, bool mayLoad) {
    const std::pair key(thumbnailIdentity(*set), size);
    if (const Image* known = kept_.use(key)) return known;
    // Its arrival draws the rows again, which asks for the next one that is still on the screen.
    if (!mayLoad || job_.busy()) return nullptr;
    job_.add(
        [graphics = graphics_, set, size](Job&) -> Result<Image> {
            return loadBackground(graphics, set->open(), backgroundOfSet(*set), set->title, size).picture;
        },
        [this, key](Result<Image> image) { kept_.put(key, image ? std::move(*image) : Image()); });
    return nullptr;
}

}  // namespace koolkey
