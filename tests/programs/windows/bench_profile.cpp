// Times the profile and the start with 40,000 made-up maps and 10,000 simulated plays of 2,000 of them, and
// prints one line of JSON:
//   bench_profile FOLDER
// Two data folders are made in FOLDER, one with the plays and one without. Frames are 1920x1080, and are not
// presented.

#include <windows.h>

#include <cstdio>

#include "app/core.h"
#include "app/rig/made_up_source.h"
#include "app/rig/scripted_machine.h"
#include "base/json.h"
#include "coach/simulated_player.h"
#include "win32/clock.h"
#include "win32/windows_files.h"
#include "win32/windows_platform.h"

using namespace koolkey;

namespace {

constexpr std::size_t kProfiledMaps = 2000;
constexpr std::size_t kPlaysOfEachMap = 5;
constexpr int kProfiledStarts = 7;

// Gives the first sets a map of some 700 notes, and plays it unless that has been done.
bool addPlayedMaps(test::MadeUpSource& source, const DataFolder& data) {
    const bool played = std::filesystem::exists(data.root() / "songs.index");
    test::Dice dice(1);
    test::SimulatedPlayer player(1, 10);

    for (std::size_t set = 0; set < kProfiledMaps; ++set) {
        const Pattern main = dice.pattern();
        const test::MadeUpMap map =
            mixedMap(dice, main, dice.between(7, 11), 12, "Song " + std::to_string(set));
        source.texts[set * test::kBenchMapsInSet] = map.text;
        for (std::size_t play = 0; !played && play < kPlaysOfEachMap; ++play) {
            if (!savePlay(data, unsavedPlay(data, player.play(map)))) return false;
        }
    }
    return true;
}

// A run of the game, timed from its start.
class ProfiledRun {
public:
    explicit ProfiledRun(const Environment& environment)
        : core_(options_, environment, [this](const Preferences& preferences) {
              auto made = std::make_unique<test::ScriptedMachine>(preferences.soundDevice());
              machine_ = made.get();
              machine_->events.width = 1920;
              machine_->events.height = 1080;
              machine_->events.focused = true;
              return made;
          }) {
        machine_->afterWait = [this] { frameStart_ = now(); };
        core_.start();
    }

    Services& game() { return core_.services(); }
    double elapsedMs() const { return now() - start_; }
    double longestFrameMs = 0;

    double until(const std::function<bool()>& done) {
        for (; !done(); Sleep(4)) longestFrameMs = std::max(longestFrameMs, frame());
        return elapsedMs();
    }

    // The frame that answers it.
    double press(koolkey::Chord chord) {
        machine_->setKey(Key::LeftCtrl, chord.ctrl, machine_->now());
        machine_->setKey(chord.key, true, machine_->now());
        const double ms = frame();
        for (const Key key : {chord.key, Key::LeftCtrl}) machine_->setKey(key, false, machine_->now());
        frame();
        return ms;
    }

private:
    double frame() {
        core_.step();
        return now() - frameStart_;
    }

    Instant start_ = now();
    Instant frameStart_;
    CommandLine options_;
    test::ScriptedMachine* machine_ = nullptr;
    Core core_;
};

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 2) return 2;
    const auto source = std::make_shared<test::MadeUpSource>();
    static const test::FakeFileSystem withoutFlushes(windowsFiles());
    Platform platform = windowsPlatform();
    platform.files = &withoutFlushes;
    const auto environmentIn = [&](const char* name) {
        return Environment{
            .data = {std::filesystem::path(argv[1]) / name, platform},
            .exeFolder = argv[1],
            .findGames = [&] { return std::vector<FoundGame>{{"made-up", "Made up", {source}}}; },
            .graphics = test::graphics(),
            .embedded = test::embedded(),
            .logWarning = [](std::string_view) {}};
    };
    const Environment withPlays = environmentIn("played");
    const Environment withNone = environmentIn("unplayed");
    if (!addPlayedMaps(*source, withPlays.data)) return 1;
    std::filesystem::remove(withPlays.data.root() / "history.dat");

    JsonWriter json;
    {
        ProfiledRun run(withPlays);
        const double scannedMs = run.until([&] { return !run.game().library.progress().scanning; });
        run.press({.key = Key::P, .ctrl = true});
        run.longestFrameMs = 0;
        const double studiedMs = run.until([&] { return !run.game().coach.working(); });
        const CoachReport& report = *run.game().coach.report();
        if (report.plays.size() != kProfiledMaps * kPlaysOfEachMap || report.playsWithoutMap > 0) return 1;
        json.beginObject()
            .field("maps", run.game().library.songs()->mapCount())
            .field("plays", report.plays.size());
        json.field("first_study_ms", studiedMs - scannedMs)
            .field("first_study_longest_frame_ms", run.longestFrameMs);
    }
    const Result<std::string> songIndex =
        windowsFiles().read(withPlays.data.root() / "songs.index", 512 * kMegabyte);
    if (!songIndex || !withNone.data.save(withNone.data.root() / "songs.index", *songIndex)) return 1;

    std::map<std::string, std::vector<double>> figures;
    for (int start = 0; start < 2 * kProfiledStarts; ++start) {
        const bool played = start % 2 == 0;
        const std::string suffix = played ? "_ms" : "_without_plays_ms";
        ProfiledRun run(played ? withPlays : withNone);
        figures["first_frame" + suffix].push_back(run.elapsedMs());
        figures["songs_listed" + suffix].push_back(
            run.until([&] { return run.game().library.songs()->mapCount() >= source->texts.size(); }));
        if (!played) continue;
        figures["profile_ready_ms"].push_back(
            run.until([&] { return run.game().coach.report() != nullptr; }));
        figures["open_ms"].push_back(run.press({.key = Key::P, .ctrl = true}));
        figures["open_log_ms"].push_back(run.press({Key::Tab}));
    }
    for (auto& [name, ms] : figures) {
        std::ranges::sort(ms);
        json.field(name, ms[ms.size() / 2]);
    }
    json.field(
        "index_mb",
        static_cast<double>(std::filesystem::file_size(withPlays.data.root() / "history.dat")) / kMegabyte);
    std::puts(json.endObject().text().c_str());
    return 0;
}
