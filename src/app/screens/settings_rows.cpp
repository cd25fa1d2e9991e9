#include "app/screens/settings_rows.h"

#include <cmath>

#include "app/router.h"
#include "base/text.h"

#include <iterator>

#include "app/widgets/language_menu.h"
#include "play/standing.h"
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
    std::vector<std::string> names{tr("setting.bars"), tr("setting.circles"), tr("setting.arrows")};
    for (const Skins::Choice& skin : choices) {
        values.push_back(skin.value);
        names.push_back(skin.name);
    }
    const int chosen = placeAmong(values, current);
    names.resize(values.size(), utf8(pathFromUtf8(current).filename()));
    return choiceRow(tr("setting.skin"), tr("setting.skin_help"), names, chosen,
                     [&skins, values](int index) { skins.choose(values[index]); });
}

Row deviceRow(Settings& settings, const Machine& machine) {
    std::vector<std::string> values = machine.soundDeviceNames();
    values.insert(values.begin(), "");
    const int chosen = placeAmong(values, settings.soundDevice);
    std::vector<std::string> names = values;
    names.front() = tr("setting.default_device");
    return choiceRow(tr("setting.device"), tr("setting.device_help"), names, chosen,
                     [&settings, values](int index) { settings.soundDevice = values[index]; });
}

Row bufferRow(Shell& shell) {
    Settings& settings = shell.preferences.settings();
    return {.label = tr("setting.buffer"),
            .help = tr("setting.buffer_help"),
            .value = [&shell, &settings]() -> std::string {
                if (const std::optional<int> ms = settings.bufferMs) return tr("ui.ms", *ms);
                const int inUse = shell.sound.deviceStatus().bufferMs;
                return inUse > 0 ? tr("setting.automatic_ms", inUse) : tr("setting.automatic");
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
            .help = tr("setting.key_help"),
            .value = [&controls, action] { return controls.keyOf(action); },
            .activate = [askFor, action] { askFor({action}); },
            .remove = [&settings, action] { assignKey(action, infoOf(action).standard, settings.keys); },
            .problem = [&settings, action]() -> std::string {
                const std::vector<Action> clashes = clashesOf(action, settings.keys);
                if (clashes.empty()) return "";
                const std::string_view other = infoOf(clashes.front()).label;
                return other.empty() ? tr("setting.key_in_menus") : tr("setting.key_clash", msg(other));
            }};
}

Row frameLimitRow(Shell& shell) {
    std::vector<int> values{kFollowDisplay, 30, 60, 120, 144, 240, 360, 480, 1000, kUnlimitedFrames};
    const int chosen = placeAmong(values, shell.preferences.settings().frameLimit);
    std::vector<std::string> names;
    for (const int limit : values) {
        if (limit == kFollowDisplay) {
            names.push_back(tr("setting.display_rate", formatFixed(shell.window.displayHz, 0)));
        } else {
            names.push_back(limit == kUnlimitedFrames ? tr("setting.unlimited") : std::to_string(limit));
        }
    }
    return choiceRow(tr("setting.frame_limit"), tr("setting.frame_limit_help"), names, chosen,
                     [&shell, values](int index) { shell.preferences.setFrameLimit(values[index]); });
}

Row pcCheckRow(Shell& shell) {
    return buttonRow(tr("setting.pc_check"), tr("setting.pc_check_help"),
                     [&shell] { shell.screens.push(shell.router.pcCheck()); });
}

Row accuracyRulesRow(AccuracyRules& rules) {
    std::vector<std::string> names;
    for (int index = 0; index <= static_cast<int>(AccuracyRules::Etterna); ++index)
        names.emplace_back(rulesName(static_cast<AccuracyRules>(index)));
    return choiceRow(tr("rules.setting"), tr("rules.setting_help"), std::move(names), static_cast<int>(rules),
                     [&rules](int index) { rules = static_cast<AccuracyRules>(index); });
}

}  // namespace

Row scrollSpeedRow(double& speed) {
    constexpr SettingRange kRange = Settings::kScrollSpeeds;
    constexpr double kStep = 0.5;
    const auto set = [&speed](double wanted) {
        speed = std::clamp<double>(std::round(wanted / kStep) * kStep, Settings::kScrollSpeeds.least,
                                   Settings::kScrollSpeeds.most);
    };
    return {.label = tr("setting.scroll_speed"),
            .help = tr("setting.scroll_speed_help"),
            .value = [&speed] { return formatFixed(speed, 1); },
            .step = [&speed, set](int direction) { set(speed + direction * kStep); },
            .sliderShare = [&speed,
                            range = kRange] { return (speed - range.least) / (range.most - range.least); },
            .slideTo = [set, range = kRange](
                           double share) { set(range.least + share * (range.most - range.least)); }};
}

Row volumeRow(Settings& settings) {
    return numberRow(tr("setting.volume"), tr("setting.volume_help"), settings.masterVolume,
                     Settings::kPercents, 5, "%");
}

Row offsetRow(std::string label, std::string help, const std::function<int()>& get,
              const std::function<void(int)>& set) {
    constexpr int kLeast = Settings::kOffsets.least;
    constexpr double kSpan = Settings::kOffsets.most - kLeast;
    return {.label = std::move(label),
            .help = std::move(help),
            .value = [get] { return tr("ui.ms", formatSigned(get(), 0)); },
            .step = [get, set](int direction) { set(get() + direction); },
            .sliderShare = [=] { return (get() - kLeast) / kSpan; },
            .slideTo = [=](double share) { set(kLeast + roundToInt(share * kSpan)); }};
}

Row audioOffsetRow(Shell& shell) {
    return offsetRow(
        tr("setting.offset"), tr("setting.offset_help"),
        [&shell] { return shell.preferences.audioOffset(shell.sound.deviceStatus().name); },
        [&shell](int ms) { shell.preferences.setAudioOffset(shell.sound.deviceStatus().name, ms); });
}

std::vector<Row> playfieldRows(Shell& shell, const SharedMap& previewed) {
    Settings& settings = shell.preferences.settings();
    std::vector<Row> rows{
        scrollSpeedRow(settings.scrollSpeed),
        switchRow(tr("setting.upscroll"), tr("setting.upscroll_help"), settings.upscroll),
        numberRow(tr("setting.hit_position"), tr("setting.hit_position_help"), settings.hitPosition,
                  Settings::kHitPositions, 2, ""),
        numberRow(tr("setting.lane_width"), tr("setting.lane_width_help"), settings.laneWidth,
                  Settings::kLaneWidths, 5, "%"),
        numberRow(tr("setting.note_size"), tr("setting.note_size_help"), settings.noteSize,
                  Settings::kNoteSizes, 5, "%"),
        numberRow(tr("setting.lane_cover"), tr("setting.lane_cover_help"), settings.laneCover,
                  Settings::kLaneCovers, 5, "%"),
        numberRow(tr("setting.dim"), tr("setting.dim_help"), settings.backgroundDim, Settings::kPercents, 5,
                  "%"),
        millisecondsRow(tr("setting.visual_offset"), tr("setting.visual_offset_help"), settings.visualOffset,
                        Settings::kOffsets, 1),
        buttonRow(tr("setting.layout"), tr("setting.layout_help"),
                  [&shell, previewed] { shell.screens.push(shell.router.layout(previewed)); }),
    };
    std::ranges::move(shell.router.osuSetupRows(), std::back_inserter(rows));
    rows.push_back(buttonRow(tr("lesson.offer"), tr("lesson.offer_help"),
                             [&shell] { shell.screens.push(shell.router.lesson()); }));
    return rows;
}

std::vector<Row> lookRows(Shell& shell, Skins& skins, const std::vector<Skins::Choice>& choices) {
    Settings& settings = shell.preferences.settings();
    return {
        skinRow(skins, shell.preferences.skinName(), choices),
        switchRow(tr("setting.own_words"), tr("setting.own_words_help"), settings.ownJudgementWords),
        switchRow(tr("setting.flashes"), tr("setting.flashes_help"), settings.flashes),
        switchRow(tr("setting.beat_colours"), tr("setting.beat_colours_help"), settings.colourByBeat),
        millisecondsRow(tr("setting.tails"), tr("setting.tails_help"), settings.tailShorteningMs,
                        Settings::kTailShortenings, 10),
    };
}

std::vector<Row> soundRows(Shell& shell) {
    Settings& settings = shell.preferences.settings();
    return {
        volumeRow(settings),
        numberRow(tr("setting.music"), tr("setting.music_help"), settings.musicVolume, Settings::kPercents, 5,
                  "%"),
        numberRow(tr("setting.hit_sounds"), tr("setting.hit_sounds_help"), settings.effectsVolume,
                  Settings::kPercents, 5, "%"),
        numberRow(tr("setting.menu_sounds"), tr("setting.menu_sounds_help"), settings.menuVolume,
                  Settings::kPercents, 5, "%"),
        choiceRow(tr("setting.hit_sound_timing"), tr("setting.hit_sound_timing_help"),
                  {tr("setting.automatic"), tr("setting.on_press"), tr("setting.at_note")},
                  static_cast<int>(settings.hitSounds),
                  [&settings](int index) { settings.hitSounds = static_cast<Settings::HitSounds>(index); }),
        deviceRow(settings, shell.machine),
        bufferRow(shell),
        switchRow(tr("setting.sync"), tr("setting.sync_help"), shell.preferences.syncsMaps()),
        audioOffsetRow(shell),
        buttonRow(tr("setting.calibrate"), tr("setting.calibrate_help"),
                  [&shell] { shell.screens.push(shell.router.calibration()); }),
        pcCheckRow(shell),
    };
}

std::vector<Row> keyRows(Shell& shell, const Controls& controls,
                         const std::function<void(std::vector<Action>)>& askFor) {
    std::vector<Row> rows{
        buttonRow(tr("setting.four_lanes"), tr("setting.four_lanes_help"),
                  [askFor] { askFor({Action::Lane1, Action::Lane2, Action::Lane3, Action::Lane4}); }),
        buttonRow(tr("setting.keyboard_check"), tr("setting.keyboard_check_help"),
                  [&shell] { shell.screens.push(shell.router.keyboardCheck()); })};
    for (const ActionInfo& info : actionTable()) {
        if (!info.label.empty())
            rows.push_back(keyRow(info.action, shell.preferences.settings(), controls, askFor));
    }
    return rows;
}

std::vector<Row> displayRows(Shell& shell, std::function<void(Popup::Content)> showPopup) {
    Settings& settings = shell.preferences.settings();
    return {
        languageRow(shell.languages, std::move(showPopup)),
        switchRow(tr("setting.fullscreen"), tr("setting.fullscreen_help"), shell.preferences.fullscreen()),
        frameLimitRow(shell),
        switchRow(tr("setting.motion"), tr("setting.motion_help"), settings.motion),
        choiceRow(tr("setting.difficulty"), tr("setting.difficulty_help"),
                  {tr("setting.as_rating"), tr("setting.as_stars")}, settings.showStars ? 1 : 0,
                  [&settings](int index) { settings.showStars = index == 1; }),
        accuracyRulesRow(settings.accuracyRules),
        switchRow(tr("setting.original_titles"), tr("setting.original_titles_help"), settings.originalTitles),
        switchRow(tr("setting.overlay"), tr("setting.overlay_help"), settings.performanceOverlay),
        pcCheckRow(shell),
    };
}

}  // namespace koolkey
