#include "ui/widgets.h"

#include "support/harness.h"
#include "ui/form.h"
#include "ui/sheet.h"

using namespace koolkey;
using namespace koolkey::test;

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
