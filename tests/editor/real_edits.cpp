#include "base/text.h"
#include "chart/parse_osu.h"
#include "editor/edit_files.h"
#include "editor/random_edits.h"
#include "editor/review.h"
#include "support/harness.h"
#include "support/portable_platform.h"

using namespace koolkey;
using namespace koolkey::test;

REAL_TEST("opening and saving a real map changes no line but its online ids") {
    const ScratchFolder scratch;
    const DataFolder data(scratch / "data", portablePlatform());
    const Folder maps = Folder::onDisk(standardFiles(), realPath("maps"));
    for (const Folder::File& file : maps.files()) {
        const Result<SharedMap> map = loadMap(chartInSet(Folder({file}), file.name));
        REQUIRE(map);
        const Result<OpenedEdit> opened = openForEditing(data, **map, EditPurpose::ThisMap, {});
        REQUIRE(opened && opened->losses.empty());
        EditStore store(data, *opened);
        Warnings warnings;
        CHECK(*store.save(OsuText(opened->text).bytes(), EditStore::IfChanged::Ask, warnings));

        const std::string before = readAll(file.path);
        const std::string after = readAll(store.folder() / pathFromUtf8(store.target().file));
        std::string wanted;
        for (std::string_view rest = before; !rest.empty();) {
            const std::string_view whole = rest;
            const std::string_view line = takeLine(rest);
            wanted += line.starts_with("BeatmapID:")
                          ? "BeatmapID:0"
                          : (line.starts_with("BeatmapSetID:") ? "BeatmapSetID:-1" : line);
            wanted += whole.substr(line.size(), whole.size() - rest.size() - line.size());
        }
        CHECK(after == wanted);
    }
    CHECK_EQ(maps.files().size(), 295);
}

REAL_TEST("most real maps have no problems") {
    int silent = 0;
    for (const Folder maps = Folder::onDisk(standardFiles(), realPath("maps"));
         const Folder::File& file : maps.files())
        silent += findProblems(OsuText(readAll(file.path)), nullptr).empty() ? 1 : 0;
    CHECK(silent >= 295 * 3 / 4);
}
