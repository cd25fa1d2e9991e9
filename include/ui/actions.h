#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <map>
#include <string>
#include "base/lanes.h"
#include "input/key.h"

namespace koolkey {

// These are everything that a key can do, in the order of actionTable().
enum class Action {
    // clang-format off
    Lane1, Lane2, Lane3, Lane4,
    Retry, Skip, ScrollSlower, ScrollFaster, OffsetDown, OffsetUp, AutoOffset, RateDown, RateUp,
    Mods, Random, RandomBack, Options, Show, Group, AddSongs, Practice, Scores, Profile, Calibrate, Settings, Autoplay, Favourite, FavouritesOnly, Sort,
    Advice, Drill, Watch, Compare, NextSuggestion, ApplyOffset, Courses, Edit, Save, Race,
    Fullscreen, Overlay, Screenshot, AllKeys,
    Back, Confirm, Up, Down, Left, Right, PageUp, PageDown, First, Last, PreviousGroup, NextGroup, MenuKey, RightClick,
    WordLeft, WordRight, MarkLeft, MarkRight, MarkWordLeft, MarkWordRight, MarkToStart, MarkToEnd,
    Note1, Note2, Note3, Note4, PlayPause, Record, Metronome, NoteTicks,
    Undo, Redo, RedoWithShift, Cut, Copy, Paste, SelectAll, MarkUp, MarkDown, MarkPageUp, MarkPageDown,
    MoveLater, MoveEarlier, MirrorNotes, Fill, FillOptions, Easier, Harder, SnapToSound, CopyToRepeats,
    Problems, NextProblem, Timing, SongDetails,
    NextTab, PreviousTab, Remove, Yes, No,
    // clang-format on
};

// These tell where an action is at work. Two actions clash only if they have a place in common.
enum Places : unsigned {
    kInSelect = 1,
    kInPlay = 2,
    kInPractice = 4,
    kInReplay = 8,
    kInResults = 16,  // The scores, the profile and the ranks count as this too.
    kInEditor = 32,
    kOnStage = kInPlay | kInPractice | kInReplay,
    kEverywhere = 63,
};

struct ActionInfo {
    Action action;
    std::string_view name;  // The settings file uses this name.
    // It is a key of the catalogue, or empty for the keys that move through menus, which cannot be rebound.
    std::string_view label;
    Chord standard;
    unsigned places;
};

std::span<const ActionInfo> actionTable();
const ActionInfo& infoOf(Action action);

constexpr bool isLane(Action action) {
    return action <= Action::Lane4;
}
constexpr Action laneAction(int lane) {
    return static_cast<Action>(lane);
}

// The keys that differ from the standard ones, by the names of their actions.
using KeyMap = std::map<std::string, Chord>;

// A standard key gives way to a key that the player has chosen for another action, and is then none.
Chord chordOf(Action action, const KeyMap& keyMap);
PerLane<Key> laneKeys(const KeyMap& keyMap);
// A lane takes the key alone.
void rebind(Action action, Chord chord, KeyMap& keyMap);
// Returns the other actions that the same press would also do.
std::vector<Action> clashesOf(Action action, const KeyMap& keyMap);

}  // namespace koolkey
