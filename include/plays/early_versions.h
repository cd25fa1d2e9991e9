#pragma once

#include <set>
#include <utility>

#include "base/stop_token.h"
#include "library/map_lineage.h"
#include "plays/play.h"

namespace koolkey {

// The first two releases kept no versions of maps, so only its plays tell of one that was edited back then.
// It is a version of the listed map with its title and difficulty name that their keys fit. Not thread-safe.
class EarlyVersions {
public:
    // `lineage` must have learnt `songs`. Returns whether it has got anything new. It reads the disk.
    bool addTo(MapLineage& lineage, const SongList& songs, PlaySpan plays, const FileSystem& files,
               const StopToken& stop);

private:
    std::set<std::pair<MapKey, MapKey>> tried_;
};

}  // namespace koolkey
