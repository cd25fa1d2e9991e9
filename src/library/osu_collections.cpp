#include "library/osu_collections.h"

#include "base/hash.h"
#include "store/osu/osu_score.h"

namespace koolkey {
Result<std::vector<OsuCollection>> parseCollectionDb(std::string_view bytes) {
    constexpr std::size_t kLeastCollectionBytes = 5;
    FieldReader in(bytes);
    in.number<std::uint32_t>();  // The game's version, which does not change the layout.
    const std::size_t count = in.count(kLeastCollectionBytes);
    if (count > kMostCollections) return Error{"The file holds more than the limit of 100,000 collections."};
    std::vector<OsuCollection> collections(count);
    for (OsuCollection& collection : collections) {
        collection.name = readOsuString(in);
        collection.game = "osu!";
        for (std::size_t left = in.count(1); left > 0 && !in.failed(); --left) {
            if (Md5 md5{}; parseDigest(readOsuString(in), md5)) collection.maps.push_back(md5);
        }
    }
    if (in.failed()) return Error{"The file is damaged, so osu!'s collections are left out."};
    return collections;
}

}  // namespace koolkey
