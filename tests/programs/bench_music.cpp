// bench_music FOLDER COUNT PER_FOLDER: puts so many songs into FOLDER unless that is there already, and scans
// them twice on one thread, as a first and a later start would. The songs are WAV files of silence, which
// take little room where the disk has sparse files. For Wine, make them with the native build: Wine reads a
// whole folder for each name that is new in it.

#include <chrono>
#include <cstdio>
#include <ctime>

#include "base/fields.h"
#include "base/text.h"
#include "library/song_library.h"
#include "support/fake_files.h"
#include "support/manual_jobs.h"
#include "support/portable_platform.h"

namespace {

using namespace koolkey;

bool writeSilentSong(const std::filesystem::path& file, std::size_t number) {
    const std::size_t bytes = 200'000 + number;
    FieldWriter wav;
    wav.raw("RIFF").count(36 + bytes).raw("WAVEfmt ").count(16).count(0x10001).count(8000).count(8000);
    wav.count(0x80001).raw("data").count(bytes);
    if (!test::standardFiles().createFolder(file.parent_path()) ||
        !test::standardFiles().write(file, wav.bytes()))
        return false;
    std::filesystem::resize_file(file, wav.bytes().size() + bytes);
    return true;
}

void timeMusicScan(const char* name, const std::filesystem::path& folder) {
    using Clock = std::chrono::steady_clock;
    int opened = 0;
    int others = 0;
    test::FakeFileSystem files;
    files.before = [&](test::FileOp op, const std::filesystem::path& path) {
        ++(op == test::FileOp::Open && path.extension() == ".wav" ? opened : others);
        return Status();
    };
    const Clock::time_point start = Clock::now();
    const std::clock_t cpuStart = std::clock();
    const auto seconds = [start] { return std::chrono::duration<double>(Clock::now() - start).count(); };
    const auto cpuSeconds = [cpuStart] {
        return static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
    };
    test::ManualJobs jobs;
    SongLibrary library(jobs, DataFolder(folder / "data", test::portablePlatform(files)), builtInSource({}));
    library.rescan({folderSource(folder / "music", files)});
    while (library.songs()->unmadeCount() == 0 && jobs.step()) continue;
    std::printf("%s: %zu listed after %.2f s (%.2f s of CPU)", name, library.songs()->unmadeCount(),
                seconds(), cpuSeconds());
    while (jobs.step()) continue;
    std::printf(", %zu after %.2f s (%.2f s of CPU); %d opened, %d other calls\n",
                library.songs()->unmadeCount(), seconds(), cpuSeconds(), opened, others);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 4) return 2;
    const std::filesystem::path folder = absolutePath(pathFromUtf8(arguments[1]));
    const auto songs = parseInteger(arguments[2]);
    const auto perFolder = parseInteger(arguments[3]);
    if (!songs || !perFolder || *perFolder < 1) return 2;
    const bool made = test::standardFiles().exists(folder / "music");
    for (int i = 0; !made && i < *songs; ++i) {
        const std::string name = "Album " + std::to_string(i / *perFolder) + "/Artist " +
                                 std::to_string(i / 40) + " - The title of song " + std::to_string(i) +
                                 ".wav";
        if (!writeSilentSong(folder / "music" / name, static_cast<std::size_t>(i))) return 1;
    }
    std::filesystem::remove(folder / "data/songs.index");
    timeMusicScan("first start", folder);
    timeMusicScan("later start", folder);
    return 0;
}
