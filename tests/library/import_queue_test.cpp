#include "library/import_queue.h"

#include "library/zip_sketch.h"
#include "store/fixtures.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::filesystem::path setArchive(const ScratchData& place, const std::string& title, int moreFiles = 0) {
    std::vector<PackedFile> files{{"map.osu", MapSketch{.title = title}.text()}};
    for (int i = 0; i < moreFiles; ++i) files.push_back({"sounds/" + std::to_string(i) + ".wav"});
    writeAll(place.scratch / (title + ".osz"), zipOf(files));
    return place.scratch / (title + ".osz");
}

// Takes up what is unfinished, and gives the names of the archives that were imported, or their errors.
std::string outcomesOfAStart(const DataFolder& data) {
    std::string text;
    ManualJobs jobs;
    ImportQueue imports(
        jobs, data, [&](const std::filesystem::path& archive, const Result<Imported>& imported) {
            text += (imported ? utf8(archive.stem()) : imported.error().message.english()) + '|';
        });
    imports.takeUpUnfinished();
    jobs.drain();
    return text;
}

}  // namespace

TEST("import: its progress only grows, and it can be stopped at any point without leaving anything") {
    const ScratchData place;
    const std::filesystem::path archive = setArchive(place, "Set", 5);
    for (int stopAt = 0; stopAt < 12; ++stopAt) {
        int asked = 0;
        CHECK(!Importer(place.data).import(archive, {[&](double) { return asked++ < stopAt; }}));
        CHECK_EQ(asked, stopAt + 1);
        CHECK(std::filesystem::is_empty(place.data.songs()));
    }
    std::vector<double> shares;
    CHECK(
        Importer(place.data).import(archive, {[&](double share) { return shares.push_back(share), true; }}));
    CHECK(std::ranges::is_sorted(shares) && shares.front() < 0.2 && shares.back() == 1);
}

TEST("library: imports that a run leaves unfinished are taken up by the next, once") {
    const ScratchData place;
    REQUIRE(leaveImportUnfinished(place.data, {setArchive(place, "A"), setArchive(place, "B")}));
    CHECK(std::filesystem::is_empty(place.data.songs()));
    for (const char* expected : {"A|B|", ""}) CHECK_EQ(outcomesOfAStart(place.data), expected);
}

TEST("library: the archives that a damaged note still names are taken up") {
    const ScratchData place;
    REQUIRE(leaveImportUnfinished(place.data, {setArchive(place, "A"), setArchive(place, "B")}));
    const std::filesystem::path note =
        std::filesystem::directory_iterator(place.data.root() / "imports")->path();
    writeAll(note, readAll(note).replace(0, 24, 24, '\0'));
    CHECK_EQ(outcomesOfAStart(place.data), "B|");
}

TEST("library: the player is told of unfinished imports that cannot be noted") {
    const ScratchData place;
    const bool full = true;
    const Status noted =
        leaveImportUnfinished(place.onDiskThatFills(full), {setArchive(place, "A"), setArchive(place, "B")});
    REQUIRE(!noted);
    CHECK_CONTAINS(noted.error().message, "A.osz, B.osz: The import is unfinished.");
}

TEST(
    "library: a start clears away what the version 1 note names and what was killed a day ago, and no more") {
    const ScratchData place;
    writeAll(place.data.root() / "imports/a.queue",
             readAll(sourcePath("tests/samples/imports/version-1.queue")));
    const std::string running = temporaryName();
    const std::filesystem::path killed = place.data.skins() / temporaryName();
    for (const std::string& name :
         {running, std::string("unfinished-0123456789abcdef.tmp"), std::string("Kept Set")}) {
        writeAll(place.data.songs() / name / "deep/map.osu", "");
    }
    writeAll(killed, "");
    last_write_time(killed, last_write_time(killed) - std::chrono::hours(25));

    CHECK_EQ(outcomesOfAStart(place.data), "The file does not exist.|");
    CHECK_EQ(filesBelow(place.data.root()),
             "songs/Kept Set/deep/map.osu|songs/" + running + "/deep/map.osu|");
}

TEST(
    "import: a batch lists the songs folder a fixed number of times, and still knows its own archives "
    "again") {
    ScratchData place;
    int listings = 0;
    place.files.before = [&](FileOp op, const auto& path) {
        return listings += op == FileOp::List && path == place.data.songs(), Status();
    };
    Importer importer(place.data);
    for (int set = 0; set < 20; ++set)
        CHECK(!importer.import(setArchive(place, std::to_string(set)))->alreadyThere);
    CHECK_EQ(listings, 2);
    std::filesystem::rename(place.scratch / "7.osz", place.scratch / "renamed.osz");
    const Result<Imported> again = importer.import(place.scratch / "renamed.osz");
    CHECK(again->alreadyThere);
    std::filesystem::remove_all(again->folder);
    CHECK(!importer.import(place.scratch / "renamed.osz")->alreadyThere);
}
