#pragma once

#include <list>

#include "base/latest_job.h"
#include "library/song_list.h"
#include "render/graphics.h"

namespace koolkey {

// Small copies of the backgrounds of the rows on the screen, loaded one at a time on another thread. Only
// those used last are kept.
class Thumbnails {
public:
    Thumbnails(Errands& errands, Graphics graphics) : graphics_(std::move(graphics)), job_(errands) {}

    // Before the rows are drawn. What was asked for and has scrolled away is not loaded.
    void startPicture() { wanted_.reset(); }
    // Null until it has been loaded; empty for a set without one. It lasts until update().
    const Image* of(const SharedSet& set, Size size);
    // Each frame. Returns whether one has arrived.
    bool update();

private:
    struct Thumbnail {
        std::string identity;
        Size size;
        Image image;
    };

    Graphics graphics_;
    std::list<Thumbnail> kept_;  // The one used last comes first.
    std::optional<std::pair<SharedSet, Size>> wanted_;
    LatestJob<Thumbnail> job_;
};

}  // namespace koolkey
