#include <array>
#include "support/harness.h"
#include "win32/gdi_surface.h"
#include "win32/windows_graphics.h"

using namespace koolkey;

TEST("a surface copies the given areas, and nothing else") {
    GdiSurface picture({80, 60});
    GdiSurface window(picture.size());
    picture.canvas().fill(Rect::of(picture.size()), kWhite);
    const std::array areas{Rect{10, 5, 20, 20}, Rect{79, 59, 1, 1}};
    picture.copyTo(window.dc(), areas);
    Image expected(picture.size(), kBlack);
    for (const Rect& area : areas) Canvas(expected).fill(area, kWhite);
    CHECK(window.canvas().toImage() == expected);
}

TEST("GDI gives one extent for each character, even for a surrogate pair") {
    const std::vector<int> ends = makeGdiTypesetter()->extents(U"a\U0001F3B5b", {});
    REQUIRE(ends.size() == 3);
    CHECK(ends[0] > 0 && std::ranges::is_sorted(ends) && ends[2] > ends[1]);
}
