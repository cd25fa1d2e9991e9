#include "library/osu_collections.h"

#include "base/hash.h"
#include "store/osu/osu_score.h"

namespace koolkey {
Result<std::vector<OsuCollection>> parseCollectionDb(std::string_view bytes) {
    constexpr std::size_t kLeastCollectionBytes = 5;
    FieldReader in(bytes);
    in.number<std::uint32_t>();  // The game's version, which does not change the layout.
    const std::size_t count = in.count(kLeastCollectionBytes);
    if (count > kMostCollections) return Error{msg("osu.too_many_collections")};
    std::vector<OsuCollection> collections(count);
    for (OsuCollection& collection : collections) {
        collection.name = readOsuString(in);
        collection.game = "osu!";
        for (std::size_t left = in.count(1); left > 0 && !in.failed(); --left) {
            if (Md5 md5{}; parseDigest(readOsuString(in), md5)) collection.maps.push_back(md5);
        }
    }
    if (in.failed()) return Error{msg("osu.collections_damaged")};
    return collections;
}

}  // namespace koolkey
