#include "render/generated_art.h"

#include <set>

#include "support/harness.h"

namespace koolkey::test {

TEST("generated art: a title always gives the same opaque picture, and another title another") {
    std::set<std::vector<std::uint32_t>> seen;
    for (int song = 0; song < 24; ++song) {
        const std::string title = "Song " + std::to_string(song);
        const Image art = generatedBackdrop(title, {56, 32});
        REQUIRE(art.size() == (Size{56, 32}));
        CHECK(art == generatedBackdrop(title, art.size()));
        const std::vector<std::uint32_t> pixels(art.row(0), art.row(art.height()));
        CHECK(std::ranges::all_of(pixels, [](std::uint32_t pixel) { return pixel >> 24 == 0xFF; }));
        CHECK(seen.insert(pixels).second);
    }
}

TEST("generated art: it comes in any size") {
    for (int song = 0; song < 12; ++song) {
        for (const Size size : {Size{}, Size{1, 1}, Size{900, 2}, Size{3, 500}})
            CHECK(generatedBackdrop(std::to_string(song), size).size() == size);
    }
}

}  // namespace koolkey::test
