#include "ui/widgets.h"

#include "app/widgets/section_picker.h"
#include "chart/map_text.h"
#include "chart/osu/osu.h"
#include "render/back_buffer.h"
#include "support/harness.h"
#include "ui/form.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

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
    Ui ui;
};

Chart hundredSecondChart() {
    return *parseOsu(mapText(tapLine(0, 0) + tapLine(1, 100'000)));
}

}  // namespace

TEST("a click goes to what was drawn last, and not to what is clipped away") {
    Sheet sheet;
    std::string clicked;
    sheet.ui.clickable({0, 0, 100, 100}, [&] { clicked += "under "; });
    sheet.ui.clipTo({0, 0, 50, 100});
    sheet.ui.clickable({0, 0, 100, 100}, [&] { clicked += "over "; });
    for (const int x : {49, 50, 100}) sheet.click(x, 10);
    CHECK_EQ(clicked, "over under ");
}

TEST("a form's switches, sliders and arrows work by mouse") {
    Sheet sheet;
    bool on = false;
    int volume = 50;
    Form form;
    form.setRows({switchRow("Switch", "", on), numberRow("Volume", "", volume, {0, 100}, 5, "%")});
    form.draw(sheet.ui, {0, 0, 532, 80});
    sheet.click(30, 20);
    CHECK(on);
    sheet.click(505, 60);
    CHECK_EQ(volume, 55);
    sheet.drag(300, 0, 60);
    CHECK_EQ(volume, 0);
    CHECK_EQ(form.selected().label, "Volume");
}

TEST("a drag picks a section either way, and a handle moves only its own end") {
    Sheet sheet;
    SectionPicker picker(hundredSecondChart(), {0, 10'000});
    picker.draw(sheet.ui, {0, 0, 1000, 200});
    sheet.drag(600, 400, 50);
    CHECK(picker.section() == TimeSpan{40'000, 60'000});
    sheet.drag(605, 900, 50);
    CHECK(picker.section() == TimeSpan{40'000, 90'000});
}

TEST("a section stays in the song, and lasts a second at least") {
    SectionPicker picker(hundredSecondChart(), {2000, 5000});
    picker.moveStart(-9);
    CHECK(picker.section() == TimeSpan{0, 3000});
    picker.moveEnd(-9);
    CHECK(picker.section() == TimeSpan{0, 1000});
    picker.moveStart(200);
    CHECK(picker.section() == TimeSpan{99'000, 100'000});
}

TEST("accuracy is never shown as high as a grade that was missed") {
    CHECK_EQ(accuracyText(98.999), "98.99%");
    CHECK_EQ(accuracyText(99), "99.00%");
    CHECK_EQ(accuracyText(58.3), "58.30%");
}
