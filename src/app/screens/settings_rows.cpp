#include "app/screens/settings_rows.h"

#include <cmath>

#include "app/router.h"
#include "base/text.h"

#include "ui/key_prompt.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Where `value` is among `values`. It is added if it is not, so that a choice made elsewhere stays on offer.
template <class T>
int placeAmong(std::vector<T>& values, const T& value) {
    const auto index = static_cast<int>(std::ranges::find(values, value) - values.begin());
    if (index == std::ssize(values)) values.push_back(value);
    return index;
}

Row skinRow(Skins& skins, const std::string& current, const std::vector<Skins::Choice>& choices) {
    std::vector<std::string> values(kBuiltInSkins.begin(), kBuiltInSkins.end());
    std::vector<std::string> names{"Bars", "Circles", "Arrows"};
    for (const Skins::Choice& skin : choices) {
        values.push_back(skin.value);
        names.push_back(skin.name);
    }
    const int chosen = placeAmong(values, current);
    names.resize(values.size(), utf8(pathFromUtf8(current).filename()));
    return choiceRow(
        "Skin",
        "The skins of osu! and osu!lazer are here too. To add one, drop its .osk or folder on the window.",
        names, chosen, [&skins, values](int index) { skins.choose(values[index]); });
}

Row deviceRow(Settings& settings, const Machine& machine) {
    std::vector<std::string> values = machine.soundDeviceNames();
    values.insert(values.begin(), "");
    const int chosen = placeAmong(values, settings.soundDevice);
    std::vector<std::string> names = values;
    names.front() = "Windows' default";
    return choiceRow("Sound device", "While the chosen device is not connected, the default one is used.",
                     names, chosen, [&settings, values](int index) { settings.soundDevice = values[index]; });
}

Row bufferRow(Shell& shell) {
    Settings& settings = shell.preferences.settings();
    return {.label = "Buffer",
            .help =
                "Shorter makes hit sounds prompter; too short crackles. Automatic, below the shortest, finds "
                "the right length for each device.",
            .value = [&shell, &settings]() -> std::string {
                if (const std::optional<int> ms = settings.bufferMs) return std::to_string(*ms) + " ms";
                const int inUse = shell.sound.deviceStatus().bufferMs;
                return inUse > 0 ? "Automatic, " + std::to_string(inUse) + " ms" : "Automatic";
            },
            .step =
                [&shell, &settings](int direction) {
                    const std::optional<int> chosen = settings.bufferMs;
                    if (!chosen && direction < 0) return;
                    const int ms = chosen ? *chosen + direction * DeviceChoice::kBufferStepMs
                                          : std::max(shell.sound.deviceStatus().bufferMs,
                                                     DeviceChoice::kShortestBufferMs);
                    settings.bufferMs = ms < DeviceChoice::kShortestBufferMs
                                            ? std::nullopt
                                            : std::optional(std::min(ms, DeviceChoice::kLongestBufferMs));
                },
            .remove = [&settings] { settings.bufferMs.reset(); }};
}

Row keyRow(Action action, Settings& settings, const Controls& controls,
           const std::function<void(std::vector<Action>)>& askFor) {
    return {.label = tr(infoOf(action).label),
            .help = "Press Enter, then the new key. Delete brings back the standard one.",
            .value = [&controls, action] { return controls.keyOf(action); },
            .activate = [askFor, action] { askFor({action}); },
            .remove = [&settings, action] { assignKey(action, infoOf(action).standard, settings.keys); },
            .problem = [&settings, action]() -> std::string {
                const std::vector<Action> clashes = clashesOf(action, settings.keys);
                if (clashes.empty()) return "";
                const std::string_view other = infoOf(clashes.front()).label;
                return "This key is also for: " +
                       std::string(other.empty() ? "moving through menus" : other) + ".";
            }};
}

Row frameLimitRow(Shell& shell) {
    std::vector<int> values{kFollowDisplay, 30, 60, 120, 144, 240, 360, 480, 1000, kUnlimitedFrames};
    const int chosen = placeAmong(values, shell.preferences.settings().frameLimit);
    std::vector<std::string> names;
    for (const int limit : values) {
        if (limit == kFollowDisplay) {
            names.push_back("The display's " + formatFixed(shell.window.displayHz, 0));
        } else {
            names.push_back(limit == kUnlimitedFrames ? "Unlimited" : std::to_string(limit));
        }
    }
    return choiceRow(
        "Frame limit",
        "Keys are timed to the millisecond at any frame rate. More frames only make the picture fresher.",
        names, chosen, [&shell, values](int index) { shell.preferences.setFrameLimit(values[index]); });
}

Row pcCheckRow(Shell& shell) {
    return buttonRow(
        "Check your PC…",
        "Play for half a minute, to see whether picture, sound and keys keep up. No score is saved.",
        [&shell] { shell.screens.push(shell.router.pcCheck()); });
}

}  // namespace

Row scrollSpeedRow(double& speed) {
    constexpr SettingRange kRange = Settings::kScrollSpeeds;
    constexpr double kStep = 0.5;
    const auto set = [&speed](double wanted) {
        speed = std::clamp<double>(std::round(wanted / kStep) * kStep, Settings::kScrollSpeeds.least,
                                   Settings::kScrollSpeeds.most);
    };
    return {.label = "Scroll speed",
            .help = "On osu!'s scale, so use the number you know. It stays the same at any rate.",
            .value = [&speed] { return formatFixed(speed, 1); },
            .step = [&speed, set](int direction) { set(speed + direction * kStep); },
            .sliderShare = [&speed,
                            range = kRange] { return (speed - range.least) / (range.most - range.least); },
            .slideTo = [set, range = kRange](
                           double share) { set(range.least + share * (range.most - range.least)); }};
}

Row volumeRow(Settings& settings) {
    return numberRow("Volume", "Of everything.", settings.masterVolume, Settings::kPercents, 5, "%");
}

Row offsetRow(std::string label, std::string help, const std::function<int()>& get,
              const std::function<void(int)>& set) {
    constexpr int kLeast = Settings::kOffsets.least;
    constexpr double kSpan = Settings::kOffsets.most - kLeast;
    return {.label = std::move(label),
            .help = std::move(help),
            .value = [get] { return formatSigned(get(), 0) + " ms"; },
            .step = [get, set](int direction) { set(get() + direction); },
            .sliderShare = [=] { return (get() - kLeast) / kSpan; },
            .slideTo = [=](double share) { set(kLeast + roundToInt(share * kSpan)); }};
}

Row audioOffsetRow(Shell& shell) {
    return offsetRow(
        "Audio offset", "Kept for each sound device. If your mean error is +20 ms, raise it by 20.",
        [&shell] { return shell.preferences.audioOffset(shell.sound.deviceStatus().name); },
        [&shell](int ms) { shell.preferences.setAudioOffset(shell.sound.deviceStatus().name, ms); });
}

std::vector<Row> playfieldRows(Shell& shell, const SharedMap& previewed) {
    Settings& settings = shell.preferences.settings();
    return {
        scrollSpeedRow(settings.scrollSpeed),
        switchRow("Upscroll", "Notes rise instead of falling.", settings.upscroll),
        numberRow("Hit position", "Moves the judgement line from where the skin has it.",
                  settings.hitPosition, Settings::kHitPositions, 2, ""),
        numberRow("Lane width", "As a share of the skin's.", settings.laneWidth, Settings::kLaneWidths, 5,
                  "%"),
        numberRow("Note size", "Round notes and arrows grow both ways. Bars only get thicker.",
                  settings.noteSize, Settings::kNoteSizes, 5, "%"),
        numberRow("Lane cover", "Hides the part of the lanes where notes enter.", settings.laneCover,
                  Settings::kLaneCovers, 5, "%"),
        numberRow("Background dim", "At 100% the map's picture is hidden.", settings.backgroundDim,
                  Settings::kPercents, 5, "%"),
        numberRow("Visual offset",
                  "Draws the notes this much sooner, for a display that lags. Judging does not change.",
                  settings.visualOffset, Settings::kOffsets, 1, " ms"),
        buttonRow("Layout…", "Move, resize or hide the judgement, combo, score, hit-error bar and the rest.",
                  [&shell, previewed] { shell.screens.push(shell.router.layout(previewed)); }),
    };
}

std::vector<Row> lookRows(Shell& shell, Skins& skins, const std::vector<Skins::Choice>& choices) {
    Settings& settings = shell.preferences.settings();
    return {
        skinRow(skins, shell.preferences.skinName(), choices),
        switchRow("Koolkey's judgement words",
                  "Kool, Cool, Good, Bad and Miss, in place of the skin's pictures.",
                  settings.ownJudgementWords),
        switchRow("Flashes", "Light at the judgement line on each hit.", settings.flashes),
        switchRow("Colour notes by beat", "Whole, half, third and quarter beats each get a colour.",
                  settings.colourByBeat),
        numberRow("Shorten hold tails", "Draws holds ending sooner. Judging does not change.",
                  settings.tailShorteningMs, Settings::kTailShortenings, 10, " ms"),
    };
}

std::vector<Row> soundRows(Shell& shell) {
    Settings& settings = shell.preferences.settings();
    return {
        volumeRow(settings),
        numberRow("Music", "A map's own key sounds count as music.", settings.musicVolume,
                  Settings::kPercents, 5, "%"),
        numberRow("Hit sounds", "The sounds that notes make.", settings.effectsVolume, Settings::kPercents, 5,
                  "%"),
        numberRow("Menu sounds", "The clicks of the menus, and the fanfares of the results.",
                  settings.menuVolume, Settings::kPercents, 5, "%"),
        choiceRow("Hit-sound timing",
                  "A sound on the press comes one buffer late; one at the note's time is always in step. "
                  "Automatic uses the note's time for a map's own key sounds.",
                  {"Automatic", "On the press", "At the note's time"}, static_cast<int>(settings.hitSounds),
                  [&settings](int index) { settings.hitSounds = static_cast<Settings::HitSounds>(index); }),
        deviceRow(settings, shell.machine),
        bufferRow(shell),
        switchRow("Sync maps to their music",
                  "Most maps' notes come a little before their sounds. This measures by how much, and makes "
                  "up for it. A song's own offset takes its place.",
                  shell.preferences.syncsMaps()),
        audioOffsetRow(shell),
        buttonRow("Calibrate…", "Tap along with a click to find the audio offset.",
                  [&shell] { shell.screens.push(shell.router.calibration()); }),
        pcCheckRow(shell),
    };
}

std::vector<Row> keyRows(Shell& shell, const Controls& controls,
                         const std::function<void(std::vector<Action>)>& askFor) {
    std::vector<Row> rows{
        buttonRow("Set all four lanes…",
                  "Press the four keys from left to right. They are kept by position, whatever the layout.",
                  [askFor] { askFor({Action::Lane1, Action::Lane2, Action::Lane3, Action::Lane4}); }),
        buttonRow("Keyboard check…", "Finds chords that your keyboard blocks, and keys that chatter.",
                  [&shell] { shell.screens.push(shell.router.keyboardCheck()); })};
    for (const ActionInfo& info : actionTable()) {
        if (!info.label.empty())
            rows.push_back(keyRow(info.action, shell.preferences.settings(), controls, askFor));
    }
    return rows;
}

std::vector<Row> displayRows(Shell& shell) {
    Settings& settings = shell.preferences.settings();
    return {
        switchRow("Fullscreen", "A borderless window over the whole display.",
                  shell.preferences.fullscreen()),
        frameLimitRow(shell),
        switchRow("Motion", "Off makes screens cut, lists jump and figures stand still.", settings.motion),
        switchRow("Original titles",
                  "Titles and artists in their own script. Off shows them in Latin letters, where the map "
                  "has those.",
                  settings.originalTitles),
        switchRow("Show frame and key rates",
                  "Frame time and how often the keys are sampled, in a corner of the playfield.",
                  settings.performanceOverlay),
        pcCheckRow(shell),
    };
}

}  // namespace koolkey
