#include "render/stage.h"
#include "support/harness.h"

namespace koolkey {

REAL_TEST("real skins load, and their own notes land where skin.ini says") {
    for (const auto& entry : std::filesystem::directory_iterator(test::realPath("skins"))) {
        const Result<Skin> skin = loadSkin(test::graphics(), test::standardFiles(), utf8(entry.path()));
        REQUIRE(skin);
        CHECK(!skin->lanes[0].note.builtIn() && !skin->lanes[0].body.builtIn() &&
              !skin->judgements[4].builtIn());
#ifdef _WIN32
        // Only WIC decodes their pictures.
        const Image frame = test::frameOf(*skin, test::plainStyle(), test::chartWith({{0, 1000}}), 700);
        const int x = test::kStageSize.width / 2 - roundToInt(3 * skin->ini.lanes[0].width);
        const int y = roundToInt(2 * skin->ini.hitPosition) - 300;
        CHECK(Color{frame.row(y - 2)[x]}.blue() > Color{frame.row(y + 1)[x]}.blue() + 60);
#endif
    }
}

}  // namespace koolkey
