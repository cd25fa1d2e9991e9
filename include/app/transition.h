#pragma once

#include <optional>

#include "base/time.h"
#include "render/back_buffer.h"

namespace koolkey {

// Fades from one screen's last picture to the next screen. A second picture of the whole window would set the
// game's peak of memory, so the old one is kept at half its size and the blend is presented in strips.
class Transition {
public:
    // Call it before the next screen draws.
    void begin(const BackBuffer& picture);
    bool running() const { return !old_.empty(); }
    // Presents the picture, faded while that lasts. Its pixels are left as the screen drew them.
    void present(BackBuffer& picture, Instant time);

private:
    void blendInto(const Canvas& strip, double oldShare) const;

    Image old_;
    Size windowSize_;
    std::optional<Instant> firstFrameAt_;
};

}  // namespace koolkey
