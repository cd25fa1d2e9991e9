// Times the real song select on 40,000 made-up maps with backgrounds and 10,000 plays, and prints one line of
// JSON:
//   bench_select FOLDER [WIDTH HEIGHT]
// FOLDER is made the data folder. Each list has the milliseconds of whole frames, presented to a window.

#include <windows.h>

#include <cstdio>

#include "app/core.h"
#include "app/rig/made_up_source.h"
#include "app/rig/scripted_machine.h"
#include "base/json.h"
#include "base/text.h"
#include "launcher/benchmark.h"
#include "store/collections.h"
#include "store/fixtures.h"
#include "support/process_figures.h"
#include "win32/clock.h"
#include "win32/gdi_surface.h"
#include "win32/windows_platform.h"

using namespace koolkey;

namespace {

constexpr int kBenchCollections = 100;

bool writePlaysAndCollections(const DataFolder& data, const test::MadeUpSource& source) {
    Collections collections;
    for (std::size_t i = 0; i < source.texts.size(); ++i) {
        const MapKey key = mapKeyOf(source.texts[i]);
        collections.apply(
            {Collections::Change::Kind::Make, 1 + i / 2 % kBenchCollections, std::to_string(i), {key}});
        if (i % 100 == 0) collections.hidden.insert(key);
        const Replay play{{.map = key,
                           .playedAt = static_cast<std::int64_t>(i),
                           .score = {.counts = {90, 0, 0, 0, static_cast<int>(i % 29)}}}};
        if (i % 4 == 1 && !savePlay(data, unsavedPlay(data, play))) return false;
    }
    return static_cast<bool>(data.save(data.root() / "collections.dat", encodeCollections(collections)));
}

// Runs the game's frames in real time, and times them.
class SelectBench {
public:
    SelectBench(Core& core, test::ScriptedMachine& machine) : core_(core), machine_(machine) {
        machine.afterWait = [this] { frameStart_ = now(); };
        machine.msSinceWait = [this] { return now() - frameStart_; };
    }

    double frame() {
        core_.step();
        const double ms = now() - frameStart_;
        for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
        Sleep(10);
        return ms;
    }

    void scroll(JsonWriter& json, const std::string& name, int frames, int framesApart, int notches) {
        std::vector<double> ms;
        std::vector<double> floorMs;
        for (int step = 1; step <= frames; ++step) {
            machine_.events.wheelSteps = step % framesApart == 0 ? -notches : 0;
            ms.push_back(frame());
            if (step % 100 != 0) continue;
            BackBuffer whole(machine_.makeSurface(core_.shell().ui.canvas().bounds().size()));
            const Image shown(whole.size(), kBackground);
            for (int i = 0; i < 10; ++i) floorMs.push_back(timeWholeWindow(shown, whole));
        }
        json.field(name + "_floor", floorMs).field(name, ms);
        json.field(name + "_memory_mb", residentMegabytes());
    }

    void typeUntil(JsonWriter& json, const std::function<bool()>& done) {
        // Eight keys a second, as a quick typist manages. The scan rests after each.
        for (std::size_t key = 0; !done() || key % 4 != 0; ++key) {
            const Instant typed = now();
            typeText({"ka\b\b"[key % 4]});
            while (now() - typed < 125) between_.push_back(frame());
        }
        writeKeystrokes(json, "loading");
    }

    // In each grouping and order, with another word each time, so that the rows are new.
    void type(JsonWriter& json) {
        const std::array filters{"stars>2", "insane", "grade>=b", "pattern:s", "bpm<200"};
        for (int round = 0; round < kSongGroupingCount * kSongOrderCount; ++round) {
            settings().sortOrder = static_cast<SongOrder>(round % kSongOrderCount);
            settings().grouping = static_cast<SongGrouping>(round / kSongOrderCount);
            const std::string word{"kstnhmyrwg"[round % 10], "aiueo"[round / 10 % 5], "mknrst"[round % 6],
                                   'a'};
            // Ctrl+Backspace takes the word away, and Ctrl+A and Backspace the rest.
            typeText(word + "\x7F" + "a e " + filters[round % filters.size()] + "\x01\b");
        }
        settings().sortOrder = SongOrder::Title;
        settings().grouping = SongGrouping::None;
        typeText("k\b");
        writeKeystrokes(json, "typing");
    }

    // Times from a keystroke until its list has been presented, which the count of the maps tells.
    void search(JsonWriter& json, const std::vector<Ui::Written>& transcript) {
        const auto count = [&transcript] {
            const auto isCount = [](const Ui::Written& each) { return each.text.ends_with(" maps"); };
            const auto found = std::ranges::find_if(transcript, isCount);
            return found == transcript.end() ? std::string() : found->text;
        };
        std::vector<double> ms;
        for (int round = 0; round < kSongGroupingCount * kSongOrderCount; ++round) {
            settings().sortOrder = static_cast<SongOrder>(round % kSongOrderCount);
            settings().grouping = static_cast<SongGrouping>(round / kSongOrderCount);
            for (int i = 0; i < 5; ++i) frame();
            for (const char* typed : {"kat", "\x7F"}) {
                const std::string before = count();
                machine_.events.text.finished = typed;
                const Instant start = now();
                for (core_.step(); count() == before && now() - start < 1000; core_.step()) Sleep(1);
                ms.push_back(now() - start);
            }
        }
        settings().sortOrder = SongOrder::Title;
        settings().grouping = SongGrouping::None;
        json.field("list_after_keystroke", ms);
    }

    // The keys that move the selection or change what is listed, and the menus of groups and orders.
    void command(JsonWriter& json) {
        for (int round = 0; round < 20; ++round) {
            settings().grouping = static_cast<SongGrouping>(round % (kSongGroupingCount - 1));
            settings().sortOrder = static_cast<SongOrder>(round % (kSongOrderCount - 1));
            for (const Action action :
                 {Action::Group,          Action::Down,      Action::Confirm,   Action::Sort,
                  Action::Down,           Action::Confirm,   Action::Down,      Action::Right,
                  Action::PageDown,       Action::PageDown,  Action::PageDown,  Action::Random,
                  Action::RateUp,         Action::RateDown,  Action::Favourite, Action::FavouritesOnly,
                  Action::FavouritesOnly, Action::Show,      Action::Back,      Action::Last,
                  Action::Random,         Action::RandomBack})
                press(chordOf(action, settings().keys));
        }
        writeKeystrokes(json, "commands");
    }

private:
    Settings& settings() { return core_.shell().preferences.settings(); }

    void typeText(const std::string& text) {
        for (const char typed : text) {
            machine_.events.text.finished = typed;
            finishKeystroke();
        }
    }

    void press(koolkey::Chord chord) {
        for (const bool down : {true, false}) {
            machine_.setKey(Key::LeftCtrl, down && chord.ctrl, machine_.now());
            machine_.setKey(Key::LeftShift, down && chord.shift, machine_.now());
            machine_.setKey(chord.key, down, machine_.now());
            down ? finishKeystroke() : between_.push_back(frame());
        }
    }

    // About as fast as a held key repeats.
    void finishKeystroke() {
        keystrokes_.push_back(frame());
        between_.push_back(frame());
    }

    void writeKeystrokes(JsonWriter& json, const std::string& name) {
        json.field(name, std::exchange(keystrokes_, {}));
        json.field(name + "_between", std::exchange(between_, {}));
        json.field(name + "_memory_mb", residentMegabytes());
    }

    Core& core_;
    test::ScriptedMachine& machine_;
    Instant frameStart_ = now();
    std::vector<double> keystrokes_;
    std::vector<double> between_;
};

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 2 && argc != 4) return 2;
    const auto source = std::make_shared<test::MadeUpSource>(50);
    static const test::FakeFileSystem withoutFlushes(windowsFiles());
    Platform platform = windowsPlatform();
    platform.files = &withoutFlushes;
    const Environment environment{
        .data = {argv[1], platform},
        .exeFolder = argv[1],
        .findGames = [&] { return std::vector<FoundGame>{{"made-up", "Made up", {source}}}; },
        .graphics = test::graphics(),
        .embedded = test::embedded(),
        .logWarning = [](std::string_view) {}};
    if (!std::filesystem::exists(environment.data.root() / "collections.dat") &&
        !writePlaysAndCollections(environment.data, *source))
        return 1;

    // Not those that an earlier run ended with: at another rate, no row would show a grade.
    std::filesystem::remove(environment.data.root() / "settings.txt");
    const CommandLine options;
    test::ScriptedMachine* machine = nullptr;
    Core core(options, environment, [&](const Preferences& preferences) {
        auto made = std::make_unique<test::ScriptedMachine>(preferences.soundDevice());
        machine = made.get();
        machine->events.width = argc == 4 ? std::stoi(argv[2]) : 1920;
        machine->events.height = argc == 4 ? std::stoi(argv[3]) : 1080;
        return made;
    });
    HWND window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, machine->events.width,
                                  machine->events.height, nullptr, nullptr, nullptr, nullptr);
    machine->realSurface = [window](Size size) { return std::make_unique<GdiSurface>(size, window); };
    SelectBench bench(core, *machine);
    std::vector<Ui::Written> transcript;
    core.shell().ui.transcribeInto(transcript);
    core.start();
    JsonWriter json;
    // The plays have been read once a row shows a grade.
    bench.typeUntil(json.beginObject(), [&] {
        return !core.services().library.progress().scanning &&
               std::ranges::count(transcript, "B", &Ui::Written::text) > 0;
    });
    json.field("maps", core.services().library.songs()->mapCount());
    bench.type(json);  // Before scrolling, which would get all glyphs ready.
    bench.search(json, transcript);
    bench.scroll(json, "scroll", 1500, 4, 1);
    bench.scroll(json, "scroll_fast", 500, 1, 8);
    bench.command(json);
    machine->events.closeRequested = true;
    core.step();
    std::puts(json.endObject().text().c_str());
    return 0;
}
