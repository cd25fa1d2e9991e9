#include "editor/details.h"

#include <algorithm>

#include "base/text.h"
#include "chart/osu/osu_writer.h"

namespace koolkey {
namespace {

enum class IfAbsent { Add, Leave };

void setOsuValue(OsuText& text, OsuPart part, std::string_view key, const std::string& value,
                 IfAbsent absent = IfAbsent::Add) {
    OsuLines lines = text.lines();
    bool found = false;
    for (OsuLine& line : lines) {
        const std::optional<std::size_t> start = valueStartIn(line, part, key);
        if (start && trim(line.text.substr(*start)) != value)
            line.text.replace(*start, std::string::npos, value);
        found = found || start;
    }
    if (!found && absent == IfAbsent::Add) {
        const auto end = endOfPart(lines, part);
        lines.insert(end, {std::string(key) + (part == OsuPart::General ? ": " : ":") + value, part});
    }
    if (lines != text.lines()) text.setLines(std::move(lines));
}

bool isEventOfKind(const OsuLine& line, std::string_view number, std::string_view word) {
    std::string_view rest = line.text;
    const std::string_view kind = takePiece(rest, ',');
    return line.part == OsuPart::Events && (kind == number || equalsIgnoringCase(kind, word));
}

}  // namespace

OsuLines::iterator endOfPart(OsuLines& lines, OsuPart part) {
    const auto last = std::find_if(lines.rbegin(), lines.rend(), [part](const OsuLine& line) {
        return line.part == part && !trim(line.text).empty();
    });
    if (last != lines.rend()) return last.base();
    const auto later = std::ranges::find_if(lines, [part](const OsuLine& line) { return line.part > part; });
    return lines.insert(later, {{'[' + std::string(headingOf(part)) + ']', part}, {"", part}}) + 1;
}

std::optional<std::size_t> valueStartIn(const OsuLine& line, OsuPart part, std::string_view key) {
    const std::size_t colon = line.part == part ? line.text.find(':') : std::string::npos;
    if (colon == std::string::npos ||
        !equalsIgnoringCase(trim(std::string_view(line.text).substr(0, colon)), key))
        return std::nullopt;
    return std::min(line.text.find_first_not_of(' ', colon + 1), line.text.size());
}

std::string nameIn(const OsuText& text, MapName which) {
    const ChartInfo& info = text.info();
    return std::array{info.title, info.artist, info.creator, info.version}[static_cast<std::size_t>(which)];
}

void setName(OsuText& text, MapName which, std::string_view name) {
    const std::string key =
        std::array{"Title", "Artist", "Creator", "Version"}[static_cast<std::size_t>(which)];
    const std::string value = osuLineOf(name);
    if (which == MapName::Title || which == MapName::Artist) {
        const std::string original =
            which == MapName::Title ? text.info().titleUnicode : text.info().artistUnicode;
        const bool twoForms = original != nameIn(text, which);
        if (!twoForms || !isAscii(value))
            setOsuValue(text, OsuPart::Metadata, key + "Unicode", value, IfAbsent::Leave);
        if (twoForms && !isAscii(value)) return;
    }
    setOsuValue(text, OsuPart::Metadata, key, value);
}

void setSongNames(OsuText& text, const ChartInfo& names) {
    setOsuValue(text, OsuPart::Metadata, "Title", osuLineOf(names.title));
    setOsuValue(text, OsuPart::Metadata, "TitleUnicode", osuLineOf(names.titleUnicode), IfAbsent::Leave);
    setOsuValue(text, OsuPart::Metadata, "Artist", osuLineOf(names.artist));
    setOsuValue(text, OsuPart::Metadata, "ArtistUnicode", osuLineOf(names.artistUnicode), IfAbsent::Leave);
}

void setBackground(OsuText& text, const std::string& file) {
    OsuLines lines = text.lines();
    const std::string event = "0,0,\"" + file + "\",0,0";
    const auto old = std::find_if(lines.rbegin(), lines.rend(),
                                  [](const OsuLine& line) { return isEventOfKind(line, "0", "Background"); });
    if (old != lines.rend()) {
        old->text = event;
    } else {
        const auto end = endOfPart(lines, OsuPart::Events);
        lines.insert(end, {event, OsuPart::Events});
    }
    text.setLines(std::move(lines));
}

void setPreviewTime(OsuText& text, Millis time) {
    setOsuValue(text, OsuPart::General, "PreviewTime",
                std::to_string(std::max(time - text.info().osuShift, 0)));
}

double difficultyIn(const OsuText& text, std::string_view key) {
    double value = 5;
    for (const OsuLine& line : text.lines()) {
        if (const auto start = valueStartIn(line, OsuPart::Difficulty, key))
            value = parseNumber(line.text.substr(*start)).value_or(value);
    }
    return std::clamp(value, 0.0, 10.0);
}

void setDifficulty(OsuText& text, std::string_view key, double value) {
    std::string written = formatFixed(std::clamp(value, 0.0, 10.0), 1);
    if (written.ends_with(".0")) written.resize(written.size() - 2);
    setOsuValue(text, OsuPart::Difficulty, key, written);
}

void resetOnlineIds(OsuText& text) {
    setOsuValue(text, OsuPart::Metadata, "BeatmapID", "0", IfAbsent::Leave);
    setOsuValue(text, OsuPart::Metadata, "BeatmapSetID", "-1", IfAbsent::Leave);
}

void clearForNewDifficulty(OsuText& text, std::string_view name) {
    OsuLines lines = text.lines();
    std::erase_if(lines, [](const OsuLine& line) { return isEventOfKind(line, "2", "Break"); });
    text.setLines(std::move(lines));
    text.notes.clear();
    setName(text, MapName::Version, name);
}

}  // namespace koolkey
