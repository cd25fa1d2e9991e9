#include "app/playfield_style.h"
#include "app/widgets/grades.h"
#include "app/widgets/section_picker.h"
#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "support/harness.h"
#include "ui/sheet.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Chart hundredSecondChart() {
    return *parseOsu(mapText(tapLine(0, 0) + tapLine(1, 100'000)));
}

}  // namespace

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

TEST("the standard settings give the standard playfield, and a part that is switched off is hidden") {
    CHECK(playfieldStyleOf({}) == PlayfieldStyle{});
    const PlayfieldStyle style = playfieldStyleOf({.comboDisplay = false});
    for (const HudPart part : kHudParts) CHECK_EQ(style.hidden[part], part == HudPart::Combo);
}
