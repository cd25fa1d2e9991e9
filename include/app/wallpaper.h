#pragma once

#include <functional>
#include <string>

#include "base/folder.h"
#include "base/jobs.h"
#include "chart/loaded_map.h"
#include "render/graphics.h"

namespace koolkey {

// The current map's background at the window's size, loaded on another thread.
class Wallpaper {
public:
    static constexpr double kMenuDim = 0.5;

    Wallpaper(Jobs& jobs, Graphics graphics)
        : graphics_(std::move(graphics)), job_(jobs, Priority::Interactive) {}

    // `identity` tells whether this is the picture already shown. `set` is called on the other thread. A map
    // without a picture gets one made from `title`, which is the plain one and not the one in its own script.
    void show(std::string identity, std::function<Folder()> set, std::string file, std::string title);
    void show(const LoadedMap& map);
    void update(Size window);

    // Until then, picture() is still that of the last song in the list, or empty.
    bool ready() const { return !job_.busy() && !stale_; }
    // Empty until the first has arrived.
    const SharedImage& picture() const { return picture_; }
    // Why the file could not be shown. Empty if it could, or if it is just not there.
    const Message& problem() const { return problem_; }
    bool generated() const { return generated_; }
    // Counts the pictures that have arrived.
    int generation() const { return generation_; }
    // Dimmed, for behind a menu.
    void draw(const Canvas& canvas, double dimming = kMenuDim) const;

private:
    Graphics graphics_;
    std::string identity_;
    std::function<Folder()> set_;
    std::string file_;
    std::string title_;
    Size size_;
    bool stale_ = false;
    JobQueue job_;
    SharedImage picture_ = shared({});
    Message problem_;
    bool generated_ = false;
    int generation_ = 0;
};

}  // namespace koolkey
