#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "render/skin.h"
#include "render/sprite.h"

namespace koolkey {

// Scales a skin's pictures for one playfield. What several lanes share is scaled once.
class SpriteMaker {
public:
    // Changes a frame after it has been scaled and coloured.
    using Finish = std::function<Image(Image)>;

    explicit SpriteMaker(Size playfield) : playfield_(playfield) {}

    // A null picture gives no frames. A size far beyond the playfield's is cut down. `frameMs` is for each
    // frame as drawn by its maker: where some are left out, the others last longer.
    Animation animation(const Picture& picture, Size size, double frameMs, const Finish& finish = {});
    Sprite sprite(const Picture& picture, Size size, const Finish& finish = {});

private:
    Size limited(Size size) const;
    Image frame(const Picture& picture, std::size_t index, Size size, const Finish& finish);

    Size playfield_;
    std::map<std::tuple<std::shared_ptr<const std::vector<Image>>, std::size_t, int, int, bool>, Image>
        scaled_;
};

// Returns the picture's own size, at so many pixels to a unit.
Size sizeAt(const Picture& picture, double unit);

// The rest can serve as a SpriteMaker::Finish.
Image asAddedLight(Image image);
Image brightened(Image image);
// Keeps how light each pixel is, and gives it this colour.
Image dyed(Image image, Color color);

}  // namespace koolkey
