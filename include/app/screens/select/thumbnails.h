#pragma once

#include <list>

#include "base/jobs.h"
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
    const Image* of(const SharedSet& set, Size size);

private:
    struct Thumbnail {
        std::string identity;
        Size size;
        Image image;
    };

    Graphics graphics_;
    std::list<Thumbnail> kept_;  // The one used last comes first.

    JobQueue job_;
};

}  // namespace koolkey
