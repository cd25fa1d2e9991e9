#include "editor/edit_files.h"

#include "audio/mock_codecs.h"
#include "base/folder_walk.h"
#include "chart/parse_osu.h"
#include "editor/random_edits.h"
#include "library/song_source.h"
#include "store/fixtures.h"
#include "support/fake_files.h"
#include "support/harness.h"
#include "support/portable_platform.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

struct EditPlace {
    OpenedEdit open(const std::filesystem::path& file, EditPurpose purpose = EditPurpose::ThisMap) const {
        const Result<SharedMap> map = loadMap(chartAtPath(files, file));
        REQUIRE(map);
        return *openForEditing(data, **map, purpose);
    }

    OpenedEdit openSketch() const {
        writeAll(scratch / "theirs/song.ogg", "music");
        writeAll(scratch / "theirs/a.osu", MapSketch{}.text());
        return open(scratch / "theirs/a.osu");
    }

    bool save(EditStore& store, const std::string& text,
              EditStore::IfChanged how = EditStore::IfChanged::Ask) {
        const Result<bool> saved = store.save(text, how, warnings);
        REQUIRE(saved);
        return *saved;
    }

    static std::filesystem::path fileOf(const EditStore& store) {
        return store.folder() / pathFromUtf8(store.target().file);
    }

    std::string namesIn(const std::filesystem::path& folder) const {
        std::string names;
        for (const Folder all = Folder::onDisk(files, folder); const Folder::File& file : all.files())
            names += file.name + '|';
        return names;
    }

    ScratchFolder scratch;
    FakeFileSystem files;
    DataFolder data{scratch / "data", portablePlatform(files)};
    Warnings warnings;
};

}  // namespace

TEST(
    "another's map is saved as a copy with all that it uses and no online ids, and is then the player's "
    "own") {
    EditPlace place;
    const std::string events = "[Events]\nSample,9,0,\"bell.wav\"\nAnimation,0,0,\"sb/f.png\",0,0,2,50\n";
    const std::string text = MapSketch{.moreMetadata = "BeatmapID:12\nBeatmapSetID: 34\n" + events}.text();
    for (const char* name :
         {"SONG.ogg", "bg.png", "bell.wav", "sb/f0.png", "sb/f1.png", "unused.wav", "star.png"})
        writeAll(place.scratch / "theirs" / name, name);
    writeAll(place.scratch / "theirs/Band - Song (Mapper).osb", "[Events]\nSprite,0,0,\"star.png\",0,0\n");
    writeAll(place.scratch / "theirs/a.osu", text);
    const std::string before = place.namesIn(place.scratch / "theirs");

    const OpenedEdit opened = place.open(place.scratch / "theirs/a.osu");
    CHECK(opened.isCopy && !place.files.exists(place.data.songs()));
    EditStore store(place.data, opened);
    CHECK(place.save(store, opened.text));
    CHECK_EQ(place.namesIn(store.folder()),
             "Band - Song (Mapper) [Easy].osu|Band - Song "
             "(Mapper).osb|SONG.ogg|bell.wav|bg.png|sb/f0.png|sb/f1.png|star.png|");
    CHECK_EQ(readAll(place.fileOf(store)),
             MapSketch{.moreMetadata = "BeatmapID:0\nBeatmapSetID: -1\n" + events}.text());
    CHECK_EQ(place.namesIn(place.scratch / "theirs"), before);
    CHECK_EQ(readAll(place.scratch / "theirs/a.osu"), text);

    const OpenedEdit again = place.open(place.fileOf(store));
    CHECK(!again.isCopy && again.target.file == store.target().file &&
          again.target.folder == store.target().folder);
    OsuText renamed(again.text);
    setName(renamed, MapName::Title, "Tune");
    CHECK(place.save(store, renamed.bytes()));
    CHECK(place.files.exists(store.folder() / "Band - Tune (Mapper).osb"));
}

TEST("ten backups are kept, the latest first, and a changed file is not overwritten unasked") {
    EditPlace place;
    EditStore store(place.data, place.openSketch());
    for (int notes = 1; notes <= 13; ++notes) place.save(store, MapSketch{.notes = notes}.text());
    const std::vector<Backup> backups = listBackups(place.data, store.target());
    REQUIRE(backups.size() == 10);
    CHECK_EQ(readAll(backups.front().file), MapSketch{.notes = 12}.text());
    CHECK_EQ(readAll(backups.back().file), MapSketch{.notes = 3}.text());

    const std::filesystem::path file = place.fileOf(store);
    writeAll(file, "theirs");
    CHECK(!place.save(store, MapSketch{}.text()));
    CHECK_EQ(readAll(file), "theirs");
    CHECK(place.save(store, MapSketch{}.text(), EditStore::IfChanged::Overwrite));
    CHECK_EQ(readAll(listBackups(place.data, store.target()).front().file), "theirs");
    writeAll(file, "theirs again");
    CHECK(place.save(store, MapSketch{}.text(), EditStore::IfChanged::SaveBeside));
    CHECK_EQ(readAll(file), "theirs again");
    CHECK_EQ(store.target().file, "Band - Song (Mapper) [Easy] (2).osu");
}

TEST("a save that fails at any write leaves the file whole") {
    EditPlace place;
    EditStore store(place.data, place.openSketch());
    place.save(store, MapSketch{}.text());
    for (int failing = 1; failing <= 2; ++failing) {
        place.files.before = [failing, writes = 0](FileOp op, const std::filesystem::path&) mutable {
            return op == FileOp::Write && ++writes == failing ? Error{Message::verbatim("Full.")} : Status();
        };
        CHECK(!store.save(MapSketch{.notes = 3}.text(), EditStore::IfChanged::Ask, place.warnings));
        CHECK_EQ(readAll(place.fileOf(store)), MapSketch{}.text());
    }
}

TEST("a draft outlives its original, and takes its copied files along when it is thrown away") {
    EditPlace place;
    const OpenedEdit opened = place.openSketch();
    EditStore store(place.data, opened);
    CHECK(store.keepDraft(MapSketch{.notes = 3}.text(), place.warnings));
    CHECK(
        !draftFor(place.data, place.open(place.scratch / "theirs/a.osu", EditPurpose::NewDifficulty).target));
    place.data.remove(place.scratch / "theirs");

    const std::optional<EditDraft> draft = draftFor(place.data, opened.target);
    REQUIRE(draft);
    const OpenedEdit restored = openDraft(place.data, *draft);
    CHECK_EQ(restored.text, MapSketch{.notes = 3}.text());
    CHECK_EQ(*restored.files.at(restored.music).read(kMegabyte), "music");
    store.dropDraft();
    CHECK(listDrafts(place.data).empty() && !place.files.exists(store.folder()));
}

TEST("a draft of version 1 is read, and one that leads out of the songs is not") {
    const EditDraft draft{{"edited/Band - Song", "a.osu", 7, 9}, "osu file format v14\n"};
    const std::optional<EditDraft> read =
        EditDraft::decode(readAll(sourcePath("tests/samples/edit_draft/version-1.dat")));
    CHECK(read && read->target == draft.target && read->text == draft.text);
    CHECK(!EditDraft::decode(EditDraft{{"edited/../..", "a.osu"}, ""}.encode()));
}

TEST("a simfile becomes a .osu with its notes on their beats and its scroll, and says that the mines go") {
    EditPlace place;
    writeAll(place.scratch / "pack/song/a.sm",
             "#TITLE:Steps;#MUSIC:../"
             "shared.ogg;#OFFSET:-0.1;#BPMS:0=120,6=180;#STOPS:2.5=0.3;#NOTES:dance-single::Hard:9::\n"
             "1000\n0200\n00M0\n0301\n,\n1000\n0100\n0010\n0001\n1000\n0100\n0010\n0001\n,"
             "\n1000\n0100\n0010\n0001\n;");
    writeAll(place.scratch / "pack/shared.ogg", "music");
    const Chart original = (*loadMap(chartAtPath(place.files, place.scratch / "pack/song/a.sm")))->chart;
    const OpenedEdit opened = place.open(place.scratch / "pack/song/a.sm");
    CHECK_EQ(opened.losses.front(), "Its 1 mine cannot be kept.");
    CHECK_EQ(*opened.files.at(opened.music).read(kMegabyte), "music");

    const Result<Chart> converted = parseOsu(opened.text);
    REQUIRE(converted);
    EditNotes wanted = notesOfChart(original);
    for (EditNote& note : wanted) note = {note.start - 19, note.lane, note.end - 19};
    CHECK(notesOfChart(*converted) == wanted && converted->warnings.empty());
    CHECK_EQ(converted->info.audioFile, "shared.ogg");
    const BeatGrid grid(converted->tempos);
    for (const EditNote& note : wanted) CHECK(grid.snapOf(note.start) == 1 || grid.snapOf(note.start) == 2);
    const auto distance = [](const Chart& chart) {
        return chart.images[3].back().head - chart.images[0].front().head;
    };
    CHECK_NEAR(distance(*converted), distance(original), 5);
}

TEST("a generated map is saved in its place, and music that was only lent to it is copied beside it") {
    EditPlace place;
    const std::filesystem::path file = place.data.songs() / "Song 0123456789ab" / "Easy.osu";
    writeAll(file, MapSketch{}.text());
    writeAll(place.scratch / "music/tune.ogg", "music");
    const Folder lent({{"Easy.osu", file, {}, &place.files},
                       {"song.ogg", place.scratch / "music/tune.ogg", {}, &place.files}});
    const SharedMap map = *loadMap(chartInSet(lent, "Easy.osu"));
    CHECK(openForEditing(place.data, *map, EditPurpose::ThisMap)->isCopy);

    writeAll(file.parent_path() / "recipes.dat", "");
    EditStore store(place.data, *openForEditing(place.data, *map, EditPurpose::ThisMap));
    CHECK(place.save(store, MapSketch{.notes = 3}.text()));
    CHECK_EQ(readAll(file), MapSketch{.notes = 3}.text());
    CHECK_EQ(readAll(file.parent_path() / "song.ogg"), "music");
}
TEST("a simfile with MP3 music moves by where the two games start it, and not by the padding at its end") {
    using namespace std::string_literals;
    EditPlace place;
    writeAll(place.scratch / "song/a.sm",
             "#MUSIC:a.mp3;#OFFSET:-1;#BPMS:0=120;#NOTES:dance-single::Hard:9::\n1000\n0100\n0010\n0001\n;");
    const auto firstNoteWith = [&](const std::string& header) {
        writeAll(place.scratch / "song/a.mp3", header + mockMp3(kMpeg1Stereo, 30));
        return OsuText(place.open(place.scratch / "song/a.sm").text).notes.front().start;
    };
    CHECK_EQ(firstNoteWith(""), 1000 - 19);
    // The header has a delay of 576 samples and a padding of 1,800.
    const std::string fields = "Info\0\0\0\x0F\0\0\0\x1E\0\0\x2E\x80"s + std::string(104, '\1') +
                               "LAME3.100" + std::string(12, '\0') + "\x24\x07\x08";
    // At 48 kHz, StepMania plays 1,152 samples of silence first, and osu! skips 1,105.
    CHECK_EQ(firstNoteWith(silentMp3Frame(mp3HeaderOf(kMpeg1Stereo)).replace(36, fields.size(), fields)),
             1000 - 19 - 47);
}

TEST("a draft whose music was not copied before a kill gets it from the original") {
    EditPlace place;
    const OpenedEdit opened = place.openSketch();
    const OpenedEdit restored = openDraft(place.data, {opened.target, opened.text, "a.dat"}, opened);
    EditStore store(place.data, restored);
    CHECK(place.save(store, restored.text));
    CHECK_EQ(readAll(store.folder() / restored.music), "music");
}

TEST("a deleted copy leaves its music while a draft or another map needs it") {
    EditPlace place;
    const OpenedEdit opened = place.openSketch();
    EditStore store(place.data, opened);
    const std::string folder = folderSourceRoot(store.folder());
    const auto recycle = [&] { return *recycleEditedCopy(place.data, folder, {store.target().file}); };
    CHECK(isEditedCopy(place.data, folder));
    for (const auto& other :
         {store.folder() / "sub", store.folder().parent_path(), place.scratch / "edited/a"})
        CHECK(!isEditedCopy(place.data, folderText(other)));

    place.save(store, opened.text);
    CHECK(store.keepDraft(opened.text, place.warnings));
    CHECK_EQ(recycle(), 1);
    CHECK_EQ(place.namesIn(store.folder()), "song.ogg|");
    place.save(store, opened.text, EditStore::IfChanged::Overwrite);
    writeAll(store.folder() / "other.osu", "");
    CHECK_EQ(recycle(), 2);
    place.data.remove(store.folder() / "other.osu");
    CHECK_EQ(recycle(), 0);
    CHECK(!place.files.exists(store.folder()));
}
