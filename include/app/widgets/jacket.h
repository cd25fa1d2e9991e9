#pragma once

#include "app/wallpaper.h"
#include "ui/ui.h"

namespace koolkey {

// A song's jacket is the middle of its wallpaper. One whose art was generated has the title lettered on it.
class Jacket {
public:
    void draw(Ui& ui, const Box& box, const Wallpaper& wallpaper, const std::string& title);

private:
    Image image_;
    int generation_ = -1;
};

}  // namespace koolkey
