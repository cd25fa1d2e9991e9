#include "base/text.h"
#include "chart/parse_osu.h"
#include "editor/edit_files.h"
#include "editor/random_edits.h"
#include "editor/review.h"
#include "support/harness.h"
#include "support/portable_platform.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string withoutOnlineIds(std::string_view rest) {
    std::string text;
    while (!rest.empty()) {
        const std::string_view whole = rest;
        const std::string_view line = takeLine(rest);
        text += line.starts_with("BeatmapID:")
                    ? "BeatmapID:0"
                    : (line.starts_with("BeatmapSetID:") ? "BeatmapSetID:-1" : line);
        text += whole.substr(line.size(), whole.size() - rest.size() - line.size());
    }
    return text;
}

std::string savedCopyOf(const DataFolder& data, const Folder::File& file) {
    const Result<SharedMap> map = loadMap(chartInSet(Folder({file}), file.name));
    REQUIRE(map);
    const Result<OpenedEdit> opened = openForEditing(data, **map, EditPurpose::ThisMap);
    REQUIRE(opened && opened->losses.empty());
    EditStore store(data, *opened);
    Warnings warnings;
    CHECK(*store.save(OsuText(opened->text).bytes(), EditStore::IfChanged::Ask, warnings));
    return readAll(store.folder() / pathFromUtf8(store.target().file));
}

}  // namespace

// Only the text's model can change a line, and each map goes through that. The way over the disk reads a map
// eight times, so a sample takes it.
REAL_TEST("opening and saving a real map changes no line but its online ids, and most have no problems") {
    const ScratchFolder scratch;
    const DataFolder data(scratch / "data", portablePlatform());
    const Folder maps = Folder::onDisk(standardFiles(), realPath("maps"));
    int silent = 0;
    for (int index = 0; const Folder::File& file : maps.files()) {
        const std::string before = readAll(file.path);
        const std::string wanted = withoutOnlineIds(before);
        OsuText text(before);
        resetOnlineIds(text);
        CHECK(text.bytes() == wanted);
        if (index++ % 30 == 0) CHECK(savedCopyOf(data, file) == wanted);
        silent += findProblems(text, nullptr).empty() ? 1 : 0;
    }
    CHECK_EQ(maps.files().size(), 295);
    CHECK(silent >= 295 * 7 / 8);
}
