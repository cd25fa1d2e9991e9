#include "ui/actions.h"
#include <algorithm>

namespace koolkey {
namespace {

constexpr Chord withCtrl(Key key) {
    return {.key = key, .ctrl = true};
}

constexpr Chord withShift(Key key, bool ctrl = false) {
    return {.key = key, .ctrl = ctrl, .shift = true};
}

constexpr unsigned kWithLanes = kInPlay | kInPractice;
constexpr unsigned kInMenus = kInSelect | kInResults;

// Song select has no plain letters, since typing searches.
constexpr ActionInfo kActions[] = {
    {Action::Lane1, "lane1", "action.lane1", {Key::A}, kWithLanes},
    {Action::Lane2, "lane2", "action.lane2", {Key::S}, kWithLanes},
    {Action::Lane3, "lane3", "action.lane3", {Key::L}, kWithLanes},
    {Action::Lane4, "lane4", "action.lane4", {Key::Semicolon}, kWithLanes},
    {Action::Retry, "retry", "action.retry", {Key::Backquote}, kOnStage | kInResults},
    {Action::Skip, "skip", "action.skip", {Key::Space}, kOnStage},
    {Action::ScrollSlower,
     "scroll_slower",
     "action.scroll_slower",
     {Key::F3},
     kOnStage | kInSelect | kInEditor},
    {Action::ScrollFaster,
     "scroll_faster",
     "action.scroll_faster",
     {Key::F4},
     kOnStage | kInSelect | kInEditor},
    {Action::OffsetDown, "offset_down", "action.offset_down", {Key::Minus}, kOnStage},
    {Action::OffsetUp, "offset_up", "action.offset_up", {Key::Equals}, kOnStage},
    {Action::AutoOffset, "auto_offset", "action.auto_offset", {Key::Backspace}, kInPlay},
    {Action::RateDown,
     "rate_down",
     "action.rate_down",
     {Key::F5},
     kInSelect | kInPractice | kInReplay | kInEditor},
    {Action::RateUp, "rate_up", "action.rate_up", {Key::F6}, kInSelect | kInPractice | kInReplay | kInEditor},
    {Action::Mods, "mods", "action.mods", {Key::F1}, kInSelect},
    {Action::Random, "random", "action.random", {Key::F2}, kInSelect},
    {Action::RandomBack, "random_back", "action.random_back", withShift(Key::F2), kInSelect},
    {Action::Options, "options", "action.options", withShift(Key::F10), kInSelect | kInEditor},
    {Action::Show, "show", "action.show", withCtrl(Key::L), kInSelect},
    {Action::Group, "group", "action.group", withCtrl(Key::G), kInSelect},
    {Action::AddSongs, "add_songs", "action.add_songs", withCtrl(Key::O), kInSelect},
    {Action::Practice, "practice", "action.practice", {Key::F7}, kInMenus},
    {Action::Scores, "scores", "action.scores", {Key::F8}, kInSelect},
    {Action::Profile, "profile", "action.profile", withCtrl(Key::P), kInMenus},
    {Action::Calibrate, "calibrate", "action.calibrate", withCtrl(Key::T), kInSelect},
    {Action::Settings, "settings", "action.settings", {Key::F10}, kInSelect | kInPlay},
    {Action::Autoplay, "autoplay", "action.autoplay", withCtrl(Key::Enter), kInSelect},
    {Action::Favourite, "favourite", "action.favourite", withCtrl(Key::D), kInSelect},
    {Action::FavouritesOnly, "favourites_only", "action.favourites_only", withCtrl(Key::F), kInSelect},
    {Action::Sort, "sort", "action.sort", withCtrl(Key::B), kInSelect},
    {Action::Advice, "advice", "action.advice", {Key::F9}, kInResults},
    {Action::Drill, "drill", "action.drill", withShift(Key::F7), kInResults},
    {Action::Watch, "watch", "action.watch", withCtrl(Key::W), kInResults},
    {Action::Compare, "compare", "action.compare", withShift(Key::F8), kInResults},
    {Action::NextSuggestion, "next_suggestion", "action.next_suggestion", withCtrl(Key::N), kInResults},
    {Action::ApplyOffset, "apply_offset", "action.apply_offset", withShift(Key::F9), kInResults},
    {Action::Courses, "courses", "action.courses", withCtrl(Key::U), kInMenus},
    {Action::Edit, "edit", "action.edit", withCtrl(Key::E), kInMenus | kInPractice},
    {Action::Save, "save", "action.save", withCtrl(Key::S), kInResults | kInEditor},
    {Action::Race, "race", "action.race", withShift(Key::Enter), kInResults},
    {Action::Fullscreen, "fullscreen", "action.fullscreen", {.key = Key::Enter, .alt = true}, kEverywhere},
    {Action::Overlay, "overlay", "action.overlay", {Key::F11}, kOnStage},
    {Action::Screenshot, "screenshot", "action.screenshot", {Key::F12}, kEverywhere},
    {Action::AllKeys, "all_keys", "action.all_keys", withCtrl(Key::K), kEverywhere},
    {Action::Back, "back", "", {Key::Escape}, kEverywhere},
    {Action::Confirm, "confirm", "", {Key::Enter}, kInMenus},
    {Action::Up, "up", "", {Key::Up}, kInSelect},
    {Action::Down, "down", "", {Key::Down}, kInSelect},
    {Action::Left, "left", "", {Key::Left}, kInMenus | kInPractice | kInReplay},
    {Action::Right, "right", "", {Key::Right}, kInMenus | kInPractice | kInReplay},
    {Action::PageUp, "page_up", "", {Key::PageUp}, kInSelect},
    {Action::PageDown, "page_down", "", {Key::PageDown}, kInSelect},
    {Action::First, "first", "", {Key::Home}, kInSelect},
    {Action::Last, "last", "", {Key::End}, kInSelect},
    {Action::PreviousGroup, "previous_group", "", withCtrl(Key::PageUp), kInSelect},
    {Action::NextGroup, "next_group", "", withCtrl(Key::PageDown), kInSelect},
    {Action::MenuKey, "menu_key", "", {Key::Menu}, kInSelect},
    {Action::RightClick, "right_click", "", {Key::MouseRight}, kInSelect},
    {Action::WordLeft, "word_left", "", withCtrl(Key::Left), kInSelect},
    {Action::WordRight, "word_right", "", withCtrl(Key::Right), kInSelect},
    {Action::MarkLeft, "mark_left", "", withShift(Key::Left), kInSelect},
    {Action::MarkRight, "mark_right", "", withShift(Key::Right), kInSelect},
    {Action::MarkWordLeft, "mark_word_left", "", withShift(Key::Left, true), kInSelect},
    {Action::MarkWordRight, "mark_word_right", "", withShift(Key::Right, true), kInSelect},
    {Action::MarkToStart, "mark_to_start", "", withShift(Key::Home), kInSelect},
    {Action::MarkToEnd, "mark_to_end", "", withShift(Key::End), kInSelect},
    {Action::Note1, "note1", "", {Key::Digit1}, kInEditor},
    {Action::Note2, "note2", "", {Key::Digit2}, kInEditor},
    {Action::Note3, "note3", "", {Key::Digit3}, kInEditor},
    {Action::Note4, "note4", "", {Key::Digit4}, kInEditor},
    {Action::PlayPause, "play_pause", "", {Key::Space}, kInEditor},
    {Action::Record, "record", "", {Key::R}, kInEditor},
    {Action::Metronome, "metronome", "", {Key::M}, kInEditor},
    {Action::NoteTicks, "note_ticks", "", withShift(Key::M), kInEditor},
    {Action::Undo, "undo", "", withCtrl(Key::Z), kInEditor},
    {Action::Redo, "redo", "", withCtrl(Key::Y), kInEditor},
    {Action::RedoWithShift, "redo_with_shift", "", withShift(Key::Z, true), kInEditor},
    {Action::Cut, "cut", "", withCtrl(Key::X), kInEditor},
    {Action::Copy, "copy", "", withCtrl(Key::C), kInEditor},
    {Action::Paste, "paste", "", withCtrl(Key::V), kInEditor},
    {Action::SelectAll, "select_all", "", withCtrl(Key::A), kInEditor},
    {Action::MarkUp, "mark_up", "", withShift(Key::Up), kInEditor},
    {Action::MarkDown, "mark_down", "", withShift(Key::Down), kInEditor},
    {Action::MarkPageUp, "mark_page_up", "", withShift(Key::PageUp), kInEditor},
    {Action::MarkPageDown, "mark_page_down", "", withShift(Key::PageDown), kInEditor},
    {Action::MoveLater, "move_later", "", withCtrl(Key::Up), kInEditor},
    {Action::MoveEarlier, "move_earlier", "", withCtrl(Key::Down), kInEditor},
    {Action::MirrorNotes, "mirror_notes", "", {Key::H}, kInEditor},
    {Action::Fill, "fill", "", {Key::F}, kInEditor},
    {Action::FillOptions, "fill_options", "", withShift(Key::F), kInEditor},
    {Action::Easier, "easier", "", {Key::LeftBracket}, kInEditor},
    {Action::Harder, "harder", "", {Key::RightBracket}, kInEditor},
    {Action::SnapToSound, "snap_to_sound", "", {Key::G}, kInEditor},
    {Action::CopyToRepeats, "copy_to_repeats", "", {Key::D}, kInEditor},
    {Action::Problems, "problems", "", {Key::P}, kInEditor},
    {Action::NextProblem, "next_problem", "", {Key::N}, kInEditor},
    {Action::Timing, "timing", "", {Key::T}, kInEditor},
    {Action::SongDetails, "song_details", "", {Key::I}, kInEditor},
    {Action::NextTab, "next_tab", "", {Key::Tab}, kInMenus | kInReplay},
    {Action::PreviousTab, "previous_tab", "", {.key = Key::Tab, .shift = true}, kInResults},
    {Action::Remove, "remove", "", {Key::Delete}, 0},
    {Action::Yes, "yes", "", {.key = Key::Y, .alt = true}, 0},
    {Action::No, "no", "", {.key = Key::N, .alt = true}, 0},
};

}  // namespace

std::span<const ActionInfo> actionTable() {
    return kActions;
}

const ActionInfo& infoOf(Action action) {
    return kActions[static_cast<std::size_t>(action)];
}

Chord chordOf(Action action, const KeyMap& keyMap) {
    const ActionInfo& info = infoOf(action);
    if (info.label.empty() || keyMap.empty()) return info.standard;
    if (const auto chosen = keyMap.find(std::string(info.name)); chosen != keyMap.end())
        return isLane(action) ? Chord{chosen->second.key} : chosen->second;
    const auto hasTakenIt = [&](const ActionInfo& other) {
        if (isLane(action) || isLane(other.action) || other.label.empty() ||
            (other.places & info.places) == 0)
            return false;
        const auto chosen = keyMap.find(std::string(other.name));
        return chosen != keyMap.end() && chosen->second == info.standard;
    };
    return std::ranges::any_of(kActions, hasTakenIt) ? Chord{} : info.standard;
}

PerLane<Key> laneKeys(const KeyMap& keyMap) {
    PerLane<Key> keys{};
    for (int lane = 0; lane < kLaneCount; ++lane) keys[lane] = chordOf(laneAction(lane), keyMap).key;
    return keys;
}

void rebind(Action action, Chord chord, KeyMap& keyMap) {
    const ActionInfo& info = infoOf(action);
    if (isLane(action)) chord = {chord.key};
    keyMap.erase(std::string(info.name));
    if (chord != chordOf(action, keyMap)) keyMap[std::string(info.name)] = chord;
}

std::vector<Action> clashesOf(Action action, const KeyMap& keyMap) {
    const Chord chord = chordOf(action, keyMap);
    std::vector<Action> clashes;
    if (chord == Chord{}) return clashes;
    for (const ActionInfo& other : kActions) {
        if (other.action == action || (other.places & infoOf(action).places) == 0) continue;
        // In play a lane's key does nothing else, whatever is held with it.
        const Chord others = chordOf(other.action, keyMap);
        const bool withLane = isLane(action) || isLane(other.action);
        if (withLane ? others.key == chord.key : others == chord) clashes.push_back(other.action);
    }
    return clashes;
}

}  // namespace koolkey
