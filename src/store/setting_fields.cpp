#include "setting_fields.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace koolkey {
namespace {

using SettingEntries = std::vector<SettingField::Entry>;

// How values of one kind are spelled.
template <class Value>
struct Spelling {
    Message accepts;
    std::function<std::string(const Value&)> format;
    std::function<std::optional<Value>(std::string_view)> parse;
};

// The line of that key takes the two ends.
Message withinRange(std::string_view key, SettingRange range) {
    return msg(key, range.least, range.most);
}

std::string threeNumbersText(int first, int second, int third) {
    return std::to_string(first) + ", " + std::to_string(second) + ", " + std::to_string(third);
}

std::optional<int> parseWithin(std::string_view text, SettingRange range) {
    const std::optional<double> value = parseNumber(text);
    if (!value || *value != std::floor(*value) || *value < range.least || *value > range.most)
        return std::nullopt;
    return static_cast<int>(*value);
}

Spelling<int> wholeSpelling(SettingRange range) {
    return {withinRange("value.whole", range), [](int value) { return std::to_string(value); },
            [range](std::string_view text) { return parseWithin(text, range); }};
}

Spelling<double> tenthsSpelling(SettingRange range) {
    return {withinRange("value.number", range), [](double value) { return formatFixed(value, 1); },
            [range](std::string_view text) -> std::optional<double> {
                const std::optional<double> value = parseNumber(text);
                if (!value || *value < range.least || *value > range.most) return std::nullopt;
                return std::round(*value * 10) / 10;
            }};
}

Spelling<bool> switchSpelling() {
    return {msg("value.on_or_off"), [](bool value) { return value ? "on" : "off"; },
            [](std::string_view text) -> std::optional<bool> {
                const std::string word = foldCase(text);
                if (word == "on" || word == "yes" || word == "true" || word == "1") return true;
                if (word == "off" || word == "no" || word == "false" || word == "0") return false;
                return std::nullopt;
            }};
}

// The words are in the order of the enumeration.
template <class Choice>
Spelling<Choice> choiceSpelling(std::string_view list) {
    const std::vector<std::string_view> words = split(list, ',');
    return {msg("value.one_of", list),
            [words](Choice value) { return std::string(words[static_cast<std::size_t>(value)]); },
            [words](std::string_view text) -> std::optional<Choice> {
                for (std::size_t i = 0; i < words.size(); ++i) {
                    if (equalsIgnoringCase(text, words[i])) return static_cast<Choice>(i);
                }
                return std::nullopt;
            }};
}

Spelling<std::string> nameSpelling() {
    return {msg("value.name"), [](const std::string& value) { return value; },
            [](std::string_view text) { return std::string(text); }};
}

Spelling<std::string> skinSpelling() {
    return {msg("value.skin"), [](const std::string& value) { return value; },
            [](std::string_view text) -> std::optional<std::string> {
                if (text.empty()) return std::nullopt;
                const std::string word = foldCase(text);
                return word == "bars" || word == "circles" || word == "arrows" ? word : std::string(text);
            }};
}

Spelling<int> frameLimitSpelling() {
    return {withinRange("value.frame_limit", Settings::kFrameLimits),
            [](int value) -> std::string {
                if (value == kFollowDisplay) return "display";
                return value == kUnlimitedFrames ? "unlimited" : std::to_string(value);
            },
            [](std::string_view text) -> std::optional<int> {
                if (equalsIgnoringCase(text, "display")) return kFollowDisplay;
                if (equalsIgnoringCase(text, "unlimited") || text == "0") return kUnlimitedFrames;
                return parseWithin(text, Settings::kFrameLimits);
            }};
}

Spelling<std::optional<int>> bufferSpelling() {
    return {withinRange("value.auto_or_whole", Settings::kBufferLengths),
            [](std::optional<int> ms) { return ms ? std::to_string(*ms) : "auto"; },
            [](std::string_view text) -> std::optional<std::optional<int>> {
                const std::optional<int> ms = parseWithin(text, Settings::kBufferLengths);
                if (!ms && !equalsIgnoringCase(text, "auto")) return std::nullopt;
                return std::make_optional(ms);
            }};
}

Spelling<Settings::BufferHistory> bufferHistorySpelling() {
    return {withinRange("value.three_whole", Settings::kBufferLengths),
            [](const Settings::BufferHistory& ms) { return threeNumbersText(ms[0], ms[1], ms[2]); },
            [](std::string_view text) -> std::optional<Settings::BufferHistory> {
                const std::vector<std::string_view> numbers = split(text, ',');
                Settings::BufferHistory history{};
                if (numbers.size() != history.size()) return std::nullopt;
                for (std::size_t run = 0; run < history.size(); ++run) {
                    const std::optional<int> ms = parseWithin(numbers[run], Settings::kBufferLengths);
                    if (!ms) return std::nullopt;
                    history[run] = *ms;
                }
                return history;
            }};
}

Spelling<Rate> rateSpelling() {
    return {msg("value.rate"), [](Rate value) { return formatFixed(value.factor(), 2); }, parseRate};
}

std::optional<HudPlace> parseHudPlace(std::string_view text) {
    const std::vector<std::string_view> numbers = split(text, ',');
    if (numbers.size() != 3) return std::nullopt;
    const std::optional<int> x = parseWithin(numbers[0], Settings::kHudMoves);
    const std::optional<int> y = parseWithin(numbers[1], Settings::kHudMoves);
    const std::optional<int> size = parseWithin(numbers[2], Settings::kHudSizes);
    if (!x || !y || !size) return std::nullopt;
    return HudPlace{*x, *y, *size};
}

SettingField placeField(std::string_view name, HudPart part) {
    return {name, SettingField::Shape::Single,
            msg("value.place", Settings::kHudMoves.least, Settings::kHudMoves.most, Settings::kHudSizes.least,
                Settings::kHudSizes.most),
            [part](const Settings& settings) {
                const auto [x, y, size] = settings.hud[part];
                return SettingEntries{{"", threeNumbersText(x, y, size)}};
            },
            [part](Settings& settings, const SettingField::Entry& entry) {
                const std::optional<HudPlace> place = parseHudPlace(entry.value);
                if (place) settings.hud[part] = *place;
                return place.has_value();
            }};
}

// A member of the settings, or of their mods.
template <class Owner, class AnySettings>
auto& ownerIn(AnySettings& settings) {
    if constexpr (std::is_same_v<Owner, Mods>) {
        return settings.mods;
    } else {
        return settings;
    }
}

template <class Value, class Owner>
SettingField singleField(std::string_view name, Value Owner::* member, const Spelling<Value>& spelling) {
    return {name, SettingField::Shape::Single, spelling.accepts,
            [member, format = spelling.format](const Settings& settings) {
                return SettingEntries{{"", format(ownerIn<Owner>(settings).*member)}};
            },
            [member, parse = spelling.parse](Settings& settings, const SettingField::Entry& entry) {
                const std::optional<Value> value = parse(entry.value);
                if (value) ownerIn<Owner>(settings).*member = *value;
                return value.has_value();
            }};
}

template <class Value>
SettingField keyedField(std::string_view name, std::map<std::string, Value> Settings::* member,
                        const Spelling<Value>& spelling) {
    return {name, SettingField::Shape::Keyed, spelling.accepts,
            [member, format = spelling.format](const Settings& settings) {
                SettingEntries entries;
                for (const auto& [item, value] : settings.*member) entries.push_back({item, format(value)});
                return entries;
            },
            [member, parse = spelling.parse](Settings& settings, const SettingField::Entry& entry) {
                const std::optional<Value> value = parse(entry.value);
                if (value) (settings.*member)[entry.item] = *value;
                return value.has_value();
            }};
}

// Without `choices`, any name is taken.
SettingField listedField(std::string_view name, std::set<std::string> Settings::* member,
                         std::string_view choices = {}) {
    return {name, SettingField::Shape::Listed,
            choices.empty() ? msg("value.name") : msg("value.one_of", choices),
            [member](const Settings& settings) {
                SettingEntries entries;
                for (const std::string& value : settings.*member) entries.push_back({"", value});
                return entries;
            },
            [member, choices](Settings& settings, const SettingField::Entry& entry) {
                const std::string value = choices.empty() ? entry.value : foldCase(entry.value);
                const bool valid =
                    !value.empty() && (choices.empty() || std::ranges::count(split(choices, ','), value) > 0);
                if (valid) (settings.*member).insert(value);
                return valid;
            }};
}

std::vector<SettingField> makeSettingFields() {
    const Spelling<bool> onOff = switchSpelling();
    const Spelling<int> percent = wholeSpelling(Settings::kPercents);
    const Spelling<int> offset = wholeSpelling(Settings::kOffsets);
    return {
        singleField("scroll_speed", &Settings::scrollSpeed, tenthsSpelling(Settings::kScrollSpeeds)),
        singleField("upscroll", &Settings::upscroll, onOff),
        singleField("hit_position", &Settings::hitPosition, wholeSpelling(Settings::kHitPositions)),
        singleField("lane_width", &Settings::laneWidth, wholeSpelling(Settings::kLaneWidths)),
        singleField("note_size", &Settings::noteSize, wholeSpelling(Settings::kNoteSizes)),
        singleField("lane_cover", &Settings::laneCover, wholeSpelling(Settings::kLaneCovers)),
        singleField("background_dim", &Settings::backgroundDim, percent),
        singleField("skin", &Settings::skin, skinSpelling()),
        singleField("own_judgement_words", &Settings::ownJudgementWords, onOff),
        singleField("flashes", &Settings::flashes, onOff),
        singleField("colour_by_beat", &Settings::colourByBeat, onOff),
        singleField("tail_shortening_ms", &Settings::tailShorteningMs,
                    wholeSpelling(Settings::kTailShortenings)),
        singleField("hit_error_bar", &Settings::hitErrorBar, onOff),
        singleField("pace_display", &Settings::paceDisplay, onOff),
        singleField("judgement_display", &Settings::judgementDisplay, onOff),
        singleField("combo_display", &Settings::comboDisplay, onOff),
        singleField("life_display", &Settings::lifeDisplay, onOff),
        singleField("score_display", &Settings::scoreDisplay, onOff),
        singleField("counts_display", &Settings::countsDisplay, onOff),
        singleField("title_display", &Settings::titleDisplay, onOff),
        singleField("progress_display", &Settings::progressDisplay, onOff),
        placeField("judgement_place", HudPart::Judgement),
        placeField("hit_error_bar_place", HudPart::ErrorBar),
        placeField("combo_place", HudPart::Combo),
        placeField("life_place", HudPart::Life),
        placeField("score_place", HudPart::Score),
        placeField("pace_place", HudPart::Pace),
        placeField("counts_place", HudPart::Counts),
        placeField("title_place", HudPart::Title),
        placeField("progress_place", HudPart::ProgressBar),
        singleField("performance_overlay", &Settings::performanceOverlay, onOff),
        singleField("frame_limit", &Settings::frameLimit, frameLimitSpelling()),
        singleField("fullscreen", &Settings::fullscreen, onOff),
        singleField("window_width", &Settings::windowWidth, wholeSpelling(Settings::kWindowWidths)),
        singleField("window_height", &Settings::windowHeight, wholeSpelling(Settings::kWindowHeights)),
        singleField("monitor", &Settings::monitor, nameSpelling()),
        singleField("master_volume", &Settings::masterVolume, percent),
        singleField("music_volume", &Settings::musicVolume, percent),
        singleField("effects_volume", &Settings::effectsVolume, percent),
        singleField("hit_sounds", &Settings::hitSounds,
                    choiceSpelling<Settings::HitSounds>("auto, press, note")),
        singleField("keep_pitch", &Settings::keepPitch, onOff),
        singleField("sound_device", &Settings::soundDevice, nameSpelling()),
        singleField("buffer_ms", &Settings::bufferMs, bufferSpelling()),
        singleField("visual_offset", &Settings::visualOffset, offset),
        singleField("sync_maps", &Settings::syncMaps, onOff),

        singleField("rate", &Mods::rate, rateSpelling()),
        singleField("mirror", &Mods::mirror, onOff),
        singleField("random", &Mods::random, onOff),
        singleField("no_scroll_changes", &Mods::noScrollChanges, onOff),
        singleField("no_holds", &Mods::noHolds, onOff),
        singleField("no_mines", &Mods::noMines, onOff),
        singleField("life_gauge", &Mods::lifeGauge, onOff),
        singleField("sudden_death", &Mods::suddenDeath, onOff),
        singleField("sort_order", &Settings::sortOrder,
                    choiceSpelling<SongOrder>(
                        "title, artist, stars, rating, length, bpm, newest, last_played, play_count, grade")),
        singleField("group_by", &Settings::grouping,
                    choiceSpelling<SongGrouping>("none, collection, pack, source, difficulty, grade")),
        singleField("original_titles", &Settings::originalTitles, onOff),
        singleField("show_stars", &Settings::showStars, onOff),
        singleField("show_generated", &Settings::showsGenerated, onOff),
        singleField("accuracy_rules", &Settings::accuracyRules,
                    choiceSpelling<AccuracyRules>("koolkey, osu, lazer, quaver, etterna")),
        singleField("motion", &Settings::motion, onOff),
        singleField("language", &Settings::language, nameSpelling()),
        singleField("menu_volume", &Settings::menuVolume, percent),
        singleField("player_name", &Settings::playerName, nameSpelling()),
        singleField("last_map", &Settings::lastMap,
                    Spelling<MapKey>{msg("value.map_key"), mapKeyText, parseMapKey}),
        keyedField("key", &Settings::keys, Spelling<Chord>{msg("value.key"), chordText, parseChord}),
        keyedField("audio_offset", &Settings::audioOffsets, offset),
        keyedField("set_offset", &Settings::setOffsets, offset),
        keyedField("buffer_history_ms", &Settings::bufferHistories, bufferHistorySpelling()),
        listedField("song_folder", &Settings::songFolders),
        listedField("game_turned_off", &Settings::gamesTurnedOff,
                    "osu, lazer, quaver, etterna, stepmania, itgmania, outfox, malody"),
        keyedField("my_name", &Settings::players, onOff),
        listedField("favourite", &Settings::favourites),
    };
}

}  // namespace

const std::vector<SettingField>& settingFields() {
    static const std::vector<SettingField> fields = makeSettingFields();
    return fields;
}

}  // namespace koolkey
