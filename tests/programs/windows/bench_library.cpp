// Measures the song library on generated maps, and prints one line of JSON:
//   bench_library FOLDER [SETS]
// The maps (four a set; 10,000 sets unless told) are written into FOLDER unless they are there already.
//   bench_library --scan SONGS SCRATCH_FOLDER
// Measures a first scan of songs that are there already, and then the stars at other rates, which it puts
// off.
//   bench_library --lazer DATA_FOLDER
// Measures how long it takes to read osu!lazer's database and list every playable set's files.

#include <windows.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "base/fields.h"
#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "library/lazer/lazer_store.h"
#include "library/song_library.h"
#include "library/song_search.h"
#include "support/process_figures.h"
#include "win32/clock.h"
#include "win32/windows_files.h"
#include "win32/windows_platform.h"

using namespace koolkey;
namespace fs = std::filesystem;

namespace {

constexpr int kMapsInEachSet = 4;
constexpr int kTagsInEachSet = 40;
constexpr std::size_t kCollections = 100;

std::string madeUpWords(std::mt19937& random, int count) {
    std::string words;
    for (; count > 0; --count) {
        for (auto syllables = 2 + random() % 3; syllables > 0; --syllables) {
            words += "kstnhmyrwgzdbp"[random() % 14];
            words += "aiueo"[random() % 5];
        }
        if (count > 1) words += ' ';
    }
    return words;
}

bool writeSet(const fs::path& folder, int number) {
    std::mt19937 random(number);
    const std::string title = madeUpWords(random, 3);
    std::string head =
        "osu file format v14\n[General]\nAudioFilename: audio.mp3\nMode: 3\n[Difficulty]\nCircleSize:4\n";
    head += "[TimingPoints]\n0," + std::to_string(250 + random() % 300) + "\n[Metadata]\nTitle:" + title;
    head += "\nTitleUnicode:夜の歌 " + std::to_string(number) + "\nArtist:" + madeUpWords(random, 2);
    head += "\nCreator:" + madeUpWords(random, 1);
    head += "\nTags:" + madeUpWords(random, kTagsInEachSet);
    fs::create_directories(folder);
    if (!windowsFiles().write(folder / "audio.mp3", "music")) return false;
    for (const std::string version : {"Easy", "Normal", "Hard", "Insane"}) {
        std::string text = head;
        text.append("\nVersion:").append(version) += "\n[HitObjects]\n";
        for (unsigned note = 0, time = 0, gap = 30 + random() % 900; note < 100; ++note, time += gap) {
            text +=
                std::to_string(64 + random() % 4 * 128) + ",192," + std::to_string(time) + ",1,0,0:0:0:0:\n";
        }
        if (!windowsFiles().write(folder / ("Artist - Title of the song (Mapper) [" + version + "].osu"),
                                  text))
            return false;
    }
    return true;
}

// Each map is in one of them.
bool writeCollections(const fs::path& file, const SongList& songs) {
    std::vector<std::vector<Md5>> collections(kCollections);
    for (const SharedSet& set : songs.sets()) {
        for (const MapInfo& map : set->maps) collections[map.key.value % kCollections].push_back(map.md5);
    }
    FieldWriter out;
    const auto text = [&out](const std::string& value) {
        out.raw("\x0B").number(static_cast<std::uint8_t>(value.size())).raw(value);
    };
    out.count(0).count(kCollections);
    for (std::size_t i = 0; i < kCollections; ++i) {
        text(std::to_string(i));
        out.count(collections[i].size());
        for (const Md5& md5 : collections[i]) text(digestText(md5));
    }
    return static_cast<bool>(windowsFiles().write(file, out.bytes()));
}

// The least that a first scan must do: one thread lists the folders and reads the charts. Returns how many.
std::size_t listAndRead(const fs::path& songs) {
    std::size_t read = 0;
    FolderWalk walk;
    walk.add(folderText(songs));
    while (!walk.finished()) {
        const FolderWalk::Visit visit = walk.next(windowsFiles());
        if (!visit.files) continue;
        for (const std::size_t i : chartFilesAmong(*visit.files)) {
            const auto file = windowsFiles().open(pathFromUtf8(visit.folder + (*visit.files)[i].name));
            if (file && readWhole(**file, kLargestMapBytes)) ++read;
        }
    }
    return read;
}

// Polls as the game does, until the scan is over.
std::shared_ptr<const SongList> measureStart(const fs::path& root, const fs::path& songs, std::size_t maps,
                                             JsonWriter& json) {
    const double memoryBefore = residentMegabytes();
    const Instant start = now();
    Jobs jobs({});
    SongLibrary library(jobs, {root / "data", windowsPlatform()}, builtInSource({}));
    library.rescan({gameSource(songs, windowsFiles(), {"osu!", root / "collection.db"})});
    std::optional<double> firstListedMs;
    std::optional<double> listedMs;
    std::optional<double> collectionsMs;
    double longestPollMs = 0;
    for (; library.progress().scanning; Sleep(1)) {
        const Instant before = now();
        jobs.runCompletions();
        longestPollMs = std::max(longestPollMs, now() - before);
        if (!firstListedMs && library.songs()->mapCount() > 0) firstListedMs = now() - start;
        if (!listedMs && library.songs()->mapCount() == maps) listedMs = now() - start;
        if (!collectionsMs && !library.songs()->collections().empty()) collectionsMs = now() - start;
    }
    json.beginObject()
        .field("first_listed_ms", firstListedMs)
        .field("all_listed_ms", listedMs)
        .field("scan_ms", now() - start);
    if (collectionsMs) json.field("collections_listed_ms", *collectionsMs);
    json.field("longest_poll_ms", longestPollMs)
        .field("memory_mb", residentMegabytes() - memoryBefore)
        .endObject();
    return library.songs();
}

// The files are read once before, so that neither side waits for the disk.
std::shared_ptr<const SongList> measureFirstScan(const fs::path& root, const fs::path& songs,
                                                 JsonWriter& json) {
    fs::remove(root / "data/songs.index");
    const std::size_t files = listAndRead(songs);
    const std::pair start{now(), processCpuMs()};
    listAndRead(songs);
    const std::pair read{now(), processCpuMs()};
    std::shared_ptr<const SongList> list = measureStart(root, songs, files, json.key("first_start"));
    const std::pair scanned{now(), processCpuMs()};
    json.field("files", files).field("list_and_read_ms", read.first - start.first);
    json.field("list_and_read_cpu_ms", read.second - start.second);
    json.field("first_scan_cpu_ms", scanned.second - read.second);
    json.field("first_scan_to_floor", (scanned.first - read.first) / (read.first - start.first));
    return list;
}

double starsAtAllRatesMs(const fs::path& root, const fs::path& songs) {
    Jobs jobs({});
    SongLibrary library(jobs, {root / "data", windowsPlatform()}, builtInSource({}));
    library.rescan({folderSource(songs, windowsFiles())});
    jobs.drain();
    const Instant start = now();
    library.wantStarsAtAllRates();
    jobs.drain();
    return now() - start;
}

// In processor time, which leaves out what other programs took. It moves in steps of 10 ms or more, so each
// search is repeated.
void measureSearch(const SongList& songs, JsonWriter& json) {
    constexpr int kRepeats = 16;
    std::vector<double> keystrokes;
    std::size_t rows = 0;
    for (const std::string_view text : {"", "k", "kasa", "kasa hard mo", "xq", "stars>2",
                                        "stars>2.5 bpm<=180 length<60", "a e i o u insane"}) {
        for (int order = 0; order < kSongOrderCount; ++order) {
            const double before = threadCpuMs();
            for (int repeat = 0; repeat < kRepeats; ++repeat) {
                rows += searchSongs(songs, {text, static_cast<SongOrder>(order), {120}}).sets.size();
            }
            keystrokes.push_back((threadCpuMs() - before) / kRepeats);
        }
    }
    std::ranges::sort(keystrokes);
    json.field("keystroke_cpu_ms_p50", keystrokes[keystrokes.size() / 2]);
    json.field("keystroke_cpu_ms_max", keystrokes.back()).field("rows_found", rows / kRepeats);
}

double cancelMs(const fs::path& root) {
    Jobs jobs({});
    SongLibrary library(jobs, {root / "data", windowsPlatform()}, builtInSource({}));
    library.rescan({folderSource(root / "Songs", windowsFiles())});
    jobs.drain(std::chrono::milliseconds(500));
    const Instant before = now();
    library.close();
    jobs.drain();
    return now() - before;
}

int measureLazer(const fs::path& folder) {
    constexpr int kLazerRuns = 9;
    std::vector<double> runs;
    std::size_t sets = 0;
    std::size_t files = 0;
    const double cpuBefore = threadCpuMs();
    for (int run = 0; run < kLazerRuns; ++run) {
        const Instant start = now();
        const SharedSource source = lazerSource(LazerStore::at(folder, windowsFiles()));
        FolderWalk walk;
        walk.add(source->root());
        for (files = 0; !walk.finished();) {
            const FolderWalk::Visit visit =
                walk.next([&](const std::string& each) { return source->list(each); });
            if (!visit.files) return 1;
            files += visit.files->size();
        }
        sets = walk.foundCount() - 1;
        runs.push_back(now() - start);
    }
    std::ranges::sort(runs);
    JsonWriter json;
    json.beginObject().field("sets", sets).field("files", files).field("listed_ms_p50", runs[kLazerRuns / 2]);
    json.field("listed_ms_max", runs.back())
        .field("listed_cpu_ms", (threadCpuMs() - cpuBefore) / kLazerRuns)
        .endObject();
    std::puts(json.text().c_str());
    return 0;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc < 2) return 2;
    if (std::string_view(argv[1]) == "--lazer") return argc == 3 ? measureLazer(argv[2]) : 2;
    if (std::string_view(argv[1]) == "--scan") {
        if (argc != 4) return 2;
        JsonWriter json;
        measureFirstScan(argv[3], argv[2], json.beginObject());
        json.field("stars_at_all_rates_ms", starsAtAllRatesMs(argv[3], argv[2]));
        std::puts(json.endObject().text().c_str());
        return 0;
    }
    const fs::path root = argv[1];
    const auto sets = static_cast<int>(argc > 2 ? parseInteger(argv[2]).value_or(0) : 10'000);
    const auto maps = static_cast<std::size_t>(sets) * kMapsInEachSet;
    const auto folderOf = [&root](int set) {
        return root / "Songs" / (std::to_string(set) + " Artist - Title");
    };
    if (!fs::exists(folderOf(sets))) {
        for (int set = 1; set <= sets; ++set) {
            if (!writeSet(folderOf(set), set)) return 1;
        }
    }
    fs::remove(root / "data/songs.index");
    fs::remove(root / "collection.db");

    JsonWriter json;
    json.beginObject().field("sets", sets).field("maps", maps).field("cancel_first_scan_ms", cancelMs(root));
    // Kept, so that the later start cannot hide its memory in what this one frees.
    const auto first = measureFirstScan(root, root / "Songs", json);
    if (!writeCollections(root / "collection.db", *first)) return 1;
    const auto later = measureStart(root, root / "Songs", maps, json.key("later_start"));
    measureSearch(*later, json);
    json.field("index_mb", static_cast<double>(fs::file_size(root / "data/songs.index")) / kMegabyte)
        .endObject();
    std::puts(json.text().c_str());
    return first->mapCount() == maps && later->mapCount() == maps ? 0 : 1;
}
