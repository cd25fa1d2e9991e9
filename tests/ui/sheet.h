#pragma once

#include "support/system.h"
#include "ui/ui.h"

namespace koolkey::test {

// A window in which a layout unit is two pixels.
struct Sheet {
    Sheet() { ui.begin(buffer.canvas()); }

    void drag(int fromX, int toX, int y) {
        ui.pressMouse(2 * fromX, 2 * y);
        ui.moveMouse(2 * toX, 2 * y);
        ui.releaseMouse();
    }
    void click(int x, int y) { drag(x, x, y); }

    BackBuffer buffer{{2560, 1440}};
    Ui ui{graphics().makeTypesetter()};
};

}  // namespace koolkey::test
