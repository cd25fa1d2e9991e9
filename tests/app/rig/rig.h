#pragma once

#include <set>
#include <thread>
#include "app/core.h"
#include "app/rig/scripted_machine.h"
#include "store/fixtures.h"

namespace koolkey::test {

// The whole game, with its real screens, files and jobs, on a ScriptedMachine. Each call is something that a
// player does, and returns once the game has had the frames and done the jobs to answer it. Jobs run between
// frames on the test's own thread, unless `environment.manualJobs` is turned off. A frame that touches the
// disk fails the test.
class Rig {
public:
    Rig();
    ~Rig();
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    // Before or between runs:

    ScratchFolder scratch;
    FakeFileSystem guardedFiles;
    FakeFileSystem files{guardedFiles};
    Environment environment;
    Size windowSize{550, 360};
    // Unless it is set, each run starts with the setting off, and shows its final pictures at once.
    bool motion = false;
    // Unless it is set, each run is as under --no-sync, since measuring a starter song takes longer than most
    // tests.
    bool sync = false;
    // Jobs of these priorities wait, so that a test chooses what comes first.
    std::set<Priority> held;

    std::filesystem::path dataFile(const std::string& name) const {
        return environment.data.root() / pathFromUtf8(name);
    }
    // Among the imported songs, with silence for its music. Returns the map's path.
    std::filesystem::path addMap(const MapSketch& map) const;
    // Saves it as another copy of the game would. Returns its file.
    std::filesystem::path storePlay(const Replay& replay) const;
    // Returns once the songs are scanned. The scripted clock stands meanwhile.
    Rig& start(const std::vector<std::string>& arguments = {});
    // With that map, selected.
    Rig& startWith(const MapSketch& map);

    // A player's steps:

    Rig& press(Chord chord);
    // By the key that it has now.
    Rig& press(Action action) { return press(chordOf(action, game().preferences.settings().keys)); }
    Rig& press(Key key, int times = 1);
    Rig& hold(Key key);
    Rig& release(Key key);
    Rig& type(const std::string& text);
    // Presses a key that the IME takes. See FakeIme::compose().
    Rig& compose(const std::string& unfinished, const std::string& finished = "");
    // On the text drawn last of those that hold `text`.
    Rig& click(std::string_view text);
    Rig& clickAt(Point at, Key button = Key::MouseLeft);
    Rig& drag(Point from, Point to);
    Rig& turnWheel(int steps);
    Rig& drop(const std::filesystem::path& path);
    Rig& loseFocus();
    Rig& regainFocus();
    // Clicks the window's cross.
    Rig& close();

    Rig& wait(double ms);
    // The standard lane keys follow the edges by the music's time, until that reaches `songMs` or the screen
    // changes.
    Rig& playUntil(double songMs, const std::vector<LaneEdge>& edges = {});
    // The same, until the title or the screen holds `text`.
    Rig& playToScreen(std::string_view text, const std::vector<LaneEdge>& edges = {});
    Rig& playUntilShown(std::string_view text, const std::vector<LaneEdge>& edges = {});
    // Both run frames until it is true. The scripted clock stands, or runs.
    Rig& waitFor(const std::function<bool()>& done);
    Rig& letTimePassUntil(const std::function<bool()>& done);

    // What can be seen:

    bool running() const { return core_ && !core_->ended(); }
    int exitCode() const { return core_->exitCode(); }
    // After the game's name. Song select has none.
    std::string title() const;
    // Every text of the menu on the screen, with a bar after each.
    std::string screen() const;
    bool shows(std::string_view text) const { return screen().find(text) != std::string::npos; }
    // Turns the results to their graph and back, and returns the average error there, such as "+7.0 ms".
    std::string averageError();
    Rect placeOf(std::string_view text) const;
    const std::vector<Ui::Written>& written() const { return transcript_; }
    // All that were given, in this run and earlier ones.
    const std::string& warnings() const { return warnings_; }
    const std::string& standardOutput() const { return printed_; }
    double songTime() { return machine_->sound().songTimeAt(machine_->now()); }
    std::vector<Replay> savedPlays() const;
    Settings savedSettings() const;
    void savePicture(const std::filesystem::path& png) const;

    Shell& game() { return core_->shell(); }
    Services& app() { return core_->services(); }
    Opener& opener() { return core_->opener(); }
    ScriptedMachine& machine() { return *machine_; }

private:
    void frames(int count);
    void step();
    bool runJobs();
    void perform(const std::vector<LaneEdge>& edges, const std::function<bool()>& done);

    CommandLine options_;
    const std::thread::id frameThread_ = std::this_thread::get_id();
    bool inFrame_ = false;
    std::string warnings_;
    std::string printed_;
    std::vector<Ui::Written> transcript_;
    ScriptedMachine* machine_ = nullptr;
    std::unique_ptr<Core> core_;
};

// Autoplay's edges, each so much late.
std::vector<LaneEdge> edgesFor(const MapSketch& map, Millis lateMs = 0, const Mods& mods = {});
// Those outside the span.
std::vector<LaneEdge> without(std::vector<LaneEdge> edges, TimeSpan span);

}  // namespace koolkey::test
