#include "skin/skin_ini.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "base/text.h"

namespace koolkey {
namespace {

constexpr double kFirstVersionRepeatingBodies = 2.5;

struct IniBounds {
    double least;
    double most;
};
constexpr IniBounds kLaneWidthBounds{5, 480};
constexpr IniBounds kDistanceBounds{0, kScreenUnits};
constexpr IniBounds kHitPositionBounds{240, kScreenUnits};
constexpr IniBounds kOverlapBounds{-2000, 2000};
constexpr IniBounds kSpacingBounds{-kScreenUnits, kScreenUnits};
// Skins hide a part by moving it far off the screen.
constexpr IniBounds kAnywhereBounds{-1e6, 1e6};

// The pairs of one section, by key in lower case. Each reader leaves its target alone if the value is bad.
class IniSection {
public:
    explicit IniSection(Warnings& warnings) : warnings_(&warnings) {}

    void add(std::string_view line, int number) {
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos) {
            if (firstStrayLine_ == 0) firstStrayLine_ = number;
            return;
        }
        entries_[foldCase(trim(line.substr(0, colon)))] = {trim(line.substr(colon + 1)), number};
    }

    std::string_view text(std::string_view key) const {
        const auto found = entries_.find(foldCase(key));
        return found == entries_.end() ? std::string_view{} : found->second.value;
    }

    void reportStrayLine() const {
        if (firstStrayLine_ != 0) warnAt(firstStrayLine_, msg("skin.bad_line"));
    }

    void name(std::string_view key, std::string& target) const { target = unquoted(text(key)); }

    void number(std::string_view key, double& target, IniBounds bounds) const {
        if (!text(key).empty()) store(key, text(key), target, bounds);
    }

    template <class Targets, class Member = std::identity>
    void numbers(std::string_view key, Targets& targets, IniBounds bounds, Member member = {}) const {
        const std::vector<std::string_view> values = split(text(key), ',');
        for (std::size_t i = 0; i < std::min(values.size(), targets.size()); ++i) {
            if (!values[i].empty()) store(key, values[i], std::invoke(member, targets[i]), bounds);
        }
    }

    // Says whether there was a good value.
    bool flag(std::string_view key, bool& target) const {
        const std::string value = foldCase(text(key));
        const bool on = value == "1" || value == "true";
        const bool valid = on || value == "0" || value == "false";
        if (valid) target = on;
        if (!valid && !value.empty()) warn(key, msg("skin.bad_switch", key));
        return valid;
    }

    // The style may be given by number or by name.
    void bodyStyle(std::string_view key, bool& stretches) const {
        constexpr std::array<std::string_view, 5> kStyles{"stretch", "repeat", "repeattop", "repeatbottom",
                                                          "repeattopandbottom"};
        const std::string value = foldCase(text(key));
        if (const std::optional<double> style = parseNumber(value)) {
            stretches = *style == 0;
        } else if (std::ranges::count(kStyles, value) > 0) {
            stretches = value == kStyles.front();
        } else if (!value.empty()) {
            warn(key, msg("skin.bad_style", key));
        }
    }

    void color(std::string_view key, Color& target) const {
        if (text(key).empty()) return;
        std::vector<std::string_view> parts = split(text(key), ',');
        while (!parts.empty() && parts.back().empty()) parts.pop_back();
        std::array<int, 4> channels{0, 0, 0, 255};
        bool valid = parts.size() == 3 || parts.size() == 4;
        for (std::size_t i = 0; valid && i < parts.size(); ++i) {
            const double channel = parseNumber(parts[i]).value_or(-1);
            valid = channel >= 0 && channel <= 255;
            if (valid) channels[i] = static_cast<int>(channel);
        }
        if (!valid) return warn(key, msg("skin.bad_colour", key));
        target = Color::of(channels[0], channels[1], channels[2], channels[3]);
    }

    void warn(std::string_view key, const Message& fault) const {
        warnAt(entries_.at(foldCase(key)).line, fault);
    }

private:
    struct Entry {
        std::string_view value;
        int line = 0;
    };

    void warnAt(int line, const Message& sentence) const {
        warnings_->push_back(msg("skin.on_line", line, sentence));
    }

    void store(std::string_view key, std::string_view value, double& target, IniBounds bounds) const {
        const std::optional<double> parsed = parseNumber(value);
        if (!parsed) return warn(key, msg("skin.bad_number", key));
        target = std::clamp(*parsed, bounds.least, bounds.most);
        if (target != *parsed) warn(key, msg("skin.out_of_range", key, formatFixed(target, 0)));
    }

    Warnings* warnings_;
    std::map<std::string, Entry> entries_;
    int firstStrayLine_ = 0;
};

struct SkinSections {
    IniSection general;
    IniSection fonts;
    std::optional<IniSection> fourKeys;
};

SkinSections splitSkinSections(std::string_view text, Warnings& warnings) {
    SkinSections sections{IniSection(warnings), IniSection(warnings), std::nullopt};
    IniSection mania(warnings);
    IniSection* current = &sections.general;
    const auto endSection = [&] {
        if (!sections.fourKeys && parseNumber(mania.text("Keys")) == kLaneCount) sections.fourKeys = mania;
        mania = IniSection(warnings);
    };
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = takeLine(text);
        line = trim(line.substr(0, line.find("//")));
        if (line.starts_with('[')) {
            endSection();
            const std::string name = foldCase(trim(line.substr(1, line.find(']') - 1)));
            current = nullptr;
            if (name == "general") current = &sections.general;
            if (name == "fonts") current = &sections.fonts;
            if (name == "mania") current = &mania;
        } else if (current && !line.empty()) {
            current->add(line, number);
        }
    }
    endSection();
    return sections;
}

// `column` is a lane's number, or empty for the keys that hold for all lanes.
void readSkinLaneStyle(const IniSection& mania, const std::string& column, SkinIni::Lane& lane) {
    const auto withPart = [&](const std::string& key, bool& whole, const char* suffix, bool& part) {
        if (mania.flag(key, whole)) part = whole;
        mania.flag(key + suffix, part);
    };
    const std::string note = "NoteFlipWhenUpsideDown" + column;
    withPart(note, lane.flips.note, "H", lane.flips.head);
    mania.flag(note + "L", lane.flips.body);
    mania.flag(note + "T", lane.flips.tail);
    withPart("KeyFlipWhenUpsideDown" + column, lane.flips.key, "D", lane.flips.keyDown);
    mania.bodyStyle("NoteBodyStyle" + column, lane.stretchesBody);
}

void readSkinLanes(const IniSection& mania, SkinIni& ini) {
    readSkinLaneStyle(mania, "", ini.lanes.front());
    ini.lanes.fill(SkinIni::Lane(ini.lanes.front()));
    mania.numbers("ColumnWidth", ini.lanes, kLaneWidthBounds, &SkinIni::Lane::width);
    mania.numbers("LightingNWidth", ini.lanes, kDistanceBounds, &SkinIni::Lane::flashWidth);
    mania.numbers("LightingLWidth", ini.lanes, kDistanceBounds, &SkinIni::Lane::holdLightWidth);
    for (int i = 0; SkinIni::Lane & lane : ini.lanes) {
        // Pictures count from 0, and colours from 1.
        const std::string picture = std::to_string(i++);
        mania.color("Colour" + std::to_string(i), lane.color);
        mania.color("ColourLight" + std::to_string(i), lane.lightColor);
        mania.name("NoteImage" + picture, lane.note);
        mania.name("NoteImage" + picture + "H", lane.head);
        mania.name("NoteImage" + picture + "L", lane.body);
        mania.name("NoteImage" + picture + "T", lane.tail);
        mania.name("KeyImage" + picture, lane.key);
        mania.name("KeyImage" + picture + "D", lane.keyDown);
        readSkinLaneStyle(mania, picture, lane);
    }
}

void readSkinStage(const IniSection& mania, SkinIni& ini) {
    mania.numbers("ColumnSpacing", ini.spacing, kSpacingBounds);
    mania.numbers("ColumnLineWidth", ini.lineWidths, kDistanceBounds);
    mania.number("HitPosition", ini.hitPosition, kHitPositionBounds);
    mania.number("LightPosition", ini.lightPosition, kAnywhereBounds);
    mania.number("ScorePosition", ini.scorePosition, kAnywhereBounds);
    mania.number("ComboPosition", ini.comboPosition, kAnywhereBounds);
    mania.number("BarlineHeight", ini.barLineHeight, kDistanceBounds);
    mania.number("WidthForNoteHeightScale", ini.widthForNoteHeight, kDistanceBounds);
    mania.flag("JudgementLine", ini.judgementLine);
    mania.flag("KeysUnderNotes", ini.keysUnderNotes);
    mania.flag("UpsideDown", ini.upsideDown);
    mania.color("ColourColumnLine", ini.lineColor);
    mania.color("ColourBarline", ini.barLineColor);
    mania.color("ColourJudgementLine", ini.judgementLineColor);
    mania.name("StageLeft", ini.stageLeft);
    mania.name("StageRight", ini.stageRight);
    mania.name("StageBottom", ini.stageBottom);
    mania.name("StageHint", ini.stageHint);
    mania.name("StageLight", ini.stageLight);
    mania.name("LightingN", ini.flash);
    mania.name("LightingL", ini.holdLight);
    for (std::size_t i = 0; const char* key : {"Hit300g", "Hit300", "Hit100", "Hit50", "Hit0"}) {
        mania.name(key, ini.judgements[i++]);
    }
}

}  // namespace

SkinIni parseSkinIni(std::string_view bytes, Warnings& warnings) {
    SkinIni ini;
    const Result<std::string> text = decodeText(std::string(bytes));
    if (!text) {
        warnings.push_back(named("skin.ini", text.error().message));
        return ini;
    }
    const SkinSections sections = splitSkinSections(*text, warnings);

    double version = 1;
    const bool latest = equalsIgnoringCase(sections.general.text("Version"), "latest");
    if (!latest) sections.general.number("Version", version, {0, 1000});
    for (SkinIni::Lane& lane : ini.lanes)
        lane.stretchesBody = !latest && version < kFirstVersionRepeatingBodies;

    sections.fonts.reportStrayLine();
    sections.fonts.name("ScorePrefix", ini.scoreFont.prefix);
    sections.fonts.number("ScoreOverlap", ini.scoreFont.overlap, kOverlapBounds);
    sections.fonts.name("ComboPrefix", ini.comboFont.prefix);
    sections.fonts.number("ComboOverlap", ini.comboFont.overlap, kOverlapBounds);

    if (!sections.fourKeys) {
        warnings.push_back(msg("skin.no_4_key_section"));
        return ini;
    }
    sections.fourKeys->reportStrayLine();
    readSkinLanes(*sections.fourKeys, ini);
    readSkinStage(*sections.fourKeys, ini);
    return ini;
}

}  // namespace koolkey
