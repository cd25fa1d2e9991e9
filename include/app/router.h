#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/outcome.h"
#include "app/screen.h"
#include "play/breakdown.h"
#include "ui/form.h"

namespace koolkey {

class Opener;
struct Course;
struct Services;

// Makes screens, and hands each the services that it uses. So screens open each other without knowing each
// other's insides. Each function is defined beside its screen.
class Router {
public:
    Router(Shell& shell, Services& services, Opener& opener)
        : shell_(shell), app_(services), opener_(opener) {}

    std::unique_ptr<Screen> songSelect();
    std::unique_ptr<Screen> welcome();
    std::unique_ptr<Screen> lesson();
    std::unique_ptr<Screen> profile();
    std::unique_ptr<Screen> ladder();
    std::unique_ptr<Screen> course(Course course);
    // Opens the course of those maps, or says why there is none.
    void playAsCourse(std::string collection, std::span<const MapKey> maps);
    std::unique_ptr<Screen> scores(SharedMap map);
    // Without a map to preview, it takes a starter song.
    std::unique_ptr<Screen> settings(bool atSongs, SharedMap previewed);
    std::unique_ptr<Screen> layout(SharedMap previewed);
    std::unique_ptr<Screen> skippedFiles(const SkippedFiles& skipped);
    std::unique_ptr<Screen> calibration();
    std::unique_ptr<Screen> keyboardCheck();
    std::unique_ptr<Screen> pcCheck();
    // It loads a map that was opened as a file, and then gives way to its play.
    std::unique_ptr<Screen> opening(ChartPlace map);
    // It does the Opener's work orders.
    std::unique_ptr<Screen> work();
    // It is for a player who quits while something cannot be saved.
    std::unique_ptr<Screen> unsaved();

    // Plays at the replay's rate and with its other mods that count for a best, and with it as the pace.
    std::unique_ptr<Screen> race(SharedMap map, Replay replay, std::string name);
    // A play of a course cannot be retried. It tells `inCourse` once it is finished, and has no results.
    using OnFinished = std::function<void(const Performance&)>;
    std::unique_ptr<Screen> play(SharedMap map, Mods mods, OnFinished inCourse = nullptr);
    // `onEnd` is called if it is watched up to its results.
    std::unique_ptr<Screen> autoplay(SharedMap map, const Mods& mods, std::function<void()> onEnd = nullptr);
    // It gives autoplay under --autoplay.
    std::unique_ptr<Screen> playOrAutoplay(SharedMap map, const Mods& mods);
    // With a `moment`, in the play's own time, it starts just before that.
    std::unique_ptr<Screen> replay(SharedMap map, Replay replay, PlayId id,
                                   std::optional<Millis> moment = std::nullopt);
    // It opens at the choice of a section. `suggested` is in map time.
    std::unique_ptr<Screen> practice(const SharedMap& map, const Mods& mods,
                                     std::optional<TimeSpan> suggested = std::nullopt);
    // It starts at once, slower than `mods.rate`. Each pass shows the figures of `part`.
    std::unique_ptr<Screen> drill(const SharedMap& map, const Mods& mods, TimeSpan section,
                                  const PlayPart& part = {});
    std::unique_ptr<Screen> results(Outcome outcome);
    // It opens with the first of `others`, which must not be empty.
    std::unique_ptr<Screen> compare(Outcome outcome, std::vector<SharedPlay> others);

    // Gives a row for each osu! that was found, which takes over its keys, scroll speed, direction and skin.
    std::vector<Row> osuSetupRows();
    // Starts to save a play's replay where the player chooses. For one of their own, it gives a popup to
    // show, which first asks for their name.
    std::optional<Popup::Content> saveReplay(const SharedPlay& play);

    // `time` is in map time.
    std::unique_ptr<Screen> editor(const SharedMap& map, std::optional<Millis> time = std::nullopt);
    // It opens the editor with the map's song and timing, and no notes.
    std::unique_ptr<Screen> newDifficulty(const SharedMap& map);
    // Looks for unsaved work of an earlier run, and offers it if the player is still at song select.
    void offerUnsavedEdit(JobQueue& queue);

    // Replaces the top screen with the results or, under --result, writes them and quits.
    void conclude(Outcome outcome);
    // Leaves a play before its end. Under --result, the notes that are left count as missed.
    void abandon(Outcome outcome);
    // Reports an input that cannot be used. Under --result, the game then ends.
    void refuse(const Error& error);

private:
    Shell& shell_;
    Services& app_;
    Opener& opener_;
};

}  // namespace koolkey
