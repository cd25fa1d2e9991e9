#include "ui/actions.h"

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
    {Action::Lane1, "lane1", "Lane 1", {Key::A}, kWithLanes},
    {Action::Lane2, "lane2", "Lane 2", {Key::S}, kWithLanes},
    {Action::Lane3, "lane3", "Lane 3", {Key::L}, kWithLanes},
    {Action::Lane4, "lane4", "Lane 4", {Key::Semicolon}, kWithLanes},
    {Action::Retry, "retry", "Retry", {Key::Backquote}, kOnStage | kInResults},
    {Action::Skip, "skip", "Skip the intro", {Key::Space}, kOnStage},
    {Action::ScrollSlower, "scroll_slower", "Scroll slower", {Key::F3}, kOnStage | kInSelect},
    {Action::ScrollFaster, "scroll_faster", "Scroll faster", {Key::F4}, kOnStage | kInSelect},
    {Action::OffsetDown, "offset_down", "Lower this song's offset", {Key::Minus}, kOnStage},
    {Action::OffsetUp, "offset_up", "Raise this song's offset", {Key::Equals}, kOnStage},
    {Action::AutoOffset, "auto_offset", "Drop this song's offset, when paused", {Key::Backspace}, kInPlay},
    {Action::RateDown, "rate_down", "Lower the rate", {Key::F5}, kInSelect | kInPractice | kInReplay},
    {Action::RateUp, "rate_up", "Raise the rate", {Key::F6}, kInSelect | kInPractice | kInReplay},
    {Action::Mods, "mods", "Mods", {Key::F1}, kInSelect},
    {Action::Random, "random", "Random song", {Key::F2}, kInSelect},
    {Action::RandomBack, "random_back", "Back from a random song", withShift(Key::F2), kInSelect},
    {Action::Options, "options", "The selected map's menu", withShift(Key::F10), kInSelect},
    {Action::Show, "show", "Choose what is listed", withCtrl(Key::L), kInSelect},
    {Action::Group, "group", "Change the groups", withCtrl(Key::G), kInSelect},
    {Action::AddSongs, "add_songs", "Add songs", withCtrl(Key::O), kInSelect},
    {Action::Practice, "practice", "Practice", {Key::F7}, kInMenus},
    {Action::Scores, "scores", "Scores", {Key::F8}, kInSelect},
    {Action::Profile, "profile", "Your profile", withCtrl(Key::P), kInSelect},
    {Action::Calibrate, "calibrate", "Calibrate", {Key::F9}, kInSelect},
    {Action::Settings, "settings", "Settings", {Key::F10}, kInSelect | kInPlay},
    {Action::Autoplay, "autoplay", "Autoplay", withCtrl(Key::Enter), kInSelect},
    {Action::Favourite, "favourite", "Mark as favourite", withCtrl(Key::D), kInSelect},
    {Action::FavouritesOnly, "favourites_only", "Show only favourites", withCtrl(Key::F), kInSelect},
    {Action::Sort, "sort", "Change the order", {Key::Tab}, kInSelect},
    {Action::Drill, "drill", "Drill the weakest section", {Key::F1}, kInResults},
    {Action::Watch, "watch", "Watch the replay", {Key::F2}, kInResults},
    {Action::Compare, "compare", "Compare with another play", {Key::F8}, kInResults},
    {Action::NextSuggestion, "next_suggestion", "Play the next suggestion", {Key::F5}, kInResults},
    {Action::ApplyOffset, "apply_offset", "Apply the suggested offset", {Key::F9}, kInResults},
    {Action::Fullscreen, "fullscreen", "Fullscreen", {.key = Key::Enter, .alt = true}, kEverywhere},
    {Action::Overlay, "overlay", "Frame and key rates", {Key::F11}, kOnStage},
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
    {Action::NextTab, "next_tab", "", {Key::Tab}, kInResults | kInReplay},
    {Action::PreviousTab, "previous_tab", "", {.key = Key::Tab, .shift = true}, kInResults},
    {Action::Remove, "remove", "", {Key::Delete}, 0},
    {Action::Yes, "yes", "", withCtrl(Key::Y), 0},
    {Action::No, "no", "", withCtrl(Key::N), 0},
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
    const auto chosen = keyMap.find(std::string(info.name));
    if (info.label.empty() || chosen == keyMap.end()) return info.standard;
    return isLane(action) ? Chord{chosen->second.key} : chosen->second;
}

PerLane<Key> laneKeys(const KeyMap& keyMap) {
    PerLane<Key> keys{};
    for (int lane = 0; lane < kLaneCount; ++lane) keys[lane] = chordOf(laneAction(lane), keyMap).key;
    return keys;
}

void rebind(Action action, Chord chord, KeyMap& keyMap) {
    const ActionInfo& info = infoOf(action);
    if (isLane(action)) chord = {chord.key};
    if (chord == info.standard) {
        keyMap.erase(std::string(info.name));
    } else {
        keyMap[std::string(info.name)] = chord;
    }
}

std::vector<Action> clashesOf(Action action, const KeyMap& keyMap) {
    const Chord chord = chordOf(action, keyMap);
    std::vector<Action> clashes;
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
