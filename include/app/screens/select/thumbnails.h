#pragma once

#include "base/jobs.h"
#include "base/lru_cache.h"
#include "library/song_list.h"
#include "render/graphics.h"

namespace koolkey {

// Small copies of the backgrounds of the rows on the screen, loaded one at a time on another thread. Only
// those used last are kept.
class Thumbnails {
public:
    Thumbnails(Jobs& jobs, Graphics graphics)
        : graphics_(std::move(graphics)), job_(jobs, Priority::Interactive) {}

    // It is null until it has been loaded. It lasts for the frame.
    const Image* of(const SharedSet& set, Size size, bool mayLoad = true);

private:
    // This is several screens of rows: 4 MB at 1920x1080, and 15 MB at 3840x2160.
    static constexpr std::size_t kMostKept = 96;

    Graphics graphics_;
    LruCache<std::pair<std::string, Size>, Image> kept_{kMostKept};
    JobQueue job_;
};

}  // namespace koolkey
