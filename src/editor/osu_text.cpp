#include "editor/osu_text.h"

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "chart/osu/osu_outline.h"

namespace koolkey {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// As in osu!, an unknown heading counts as [General].
std::optional<OsuPart> partBegunBy(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with('[')) return std::nullopt;
    line = trim(line.substr(0, line.find("//")));
    if (!line.ends_with(']')) return std::nullopt;
    const std::string_view name = trim(line.substr(1, line.size() - 2));
    for (int part = 0; part <= static_cast<int>(OsuPart::Other); ++part) {
        if (equalsIgnoringCase(name, headingOf(static_cast<OsuPart>(part))))
            return static_cast<OsuPart>(part);
    }
    return equalsIgnoringCase(name, "Variables") ? OsuPart::Other : OsuPart::General;
}

}  // namespace

std::string_view headingOf(OsuPart part) {
    constexpr std::array kHeadings{"General", "Editor",       "Metadata",   "Difficulty",
                                   "Events",  "TimingPoints", "HitObjects", "Colours"};
    return kHeadings[static_cast<std::size_t>(part)];
}

OsuText::OsuText(std::string_view bytes) : hasMark_(bytes.starts_with(kByteOrderMark)) {
    replaceWith(bytes);
    if (!lines().empty() && !lines().front().ending.empty()) ending_ = lines().front().ending;
}

void OsuText::replaceWith(std::string_view bytes) {
    const Result<std::string> decoded = decodeText(std::string(bytes));
    const std::string_view text = decoded ? std::string_view(*decoded) : bytes;
    const std::vector<OsuWrittenNote> written = outlineOsu(text).notes;
    auto next = written.begin();
    std::vector<ObjectLine> objects = *objects_;
    OsuLines others;
    notes.clear();
    OsuPart part = OsuPart::General;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view before = rest;
        const std::string_view line = takeLine(rest);
        const std::string_view whole = before.substr(0, before.size() - rest.size());
        const std::optional<OsuPart> begun = partBegunBy(line);
        part = begun.value_or(part);
        const int index = static_cast<int>(objects.size());
        if (begun || part != OsuPart::HitObjects) {
            others.push_back({std::string(line), part, std::string(whole.substr(line.size()))});
            if (part == OsuPart::HitObjects) others.back().objectsFrom = others.back().objectsTo = index;
            continue;
        }
        objects.push_back({std::string(whole), {}});
        ++others.back().objectsTo;
        for (; next != written.end() && next->line < whole.data() + whole.size(); ++next)
            notes.push_back(objects.back().note = {next->start, next->lane, next->end, index});
    }
    std::ranges::sort(notes);
    objects_ = std::make_shared<const std::vector<ObjectLine>>(std::move(objects));
    setLines(std::move(others));
}

void OsuText::setLines(OsuLines lines) {
    std::string text;
    for (const OsuLine& line : lines) text.append(line.text) += '\n';
    OsuOutline outline = outlineOsu(text);
    if (outline.info.titleUnicode.empty()) outline.info.titleUnicode = outline.info.title;
    if (outline.info.artistUnicode.empty()) outline.info.artistUnicode = outline.info.artist;
    head_ = std::make_shared<const Head>(
        Head{std::move(lines), std::move(outline.info), BeatGrid(std::move(outline.tempos))});
}

std::string OsuText::lineOf(const EditNote& note) const {
    constexpr int kLaneWidth = 128;
    constexpr int kComboBits = 4 | 16 | 32 | 64;
    std::string_view sounds = "0";
    std::string_view extras;
    int combo = 0;
    if (note.source >= 0) {
        const std::string_view model = (*objects_)[note.source].text;
        const std::string_view written = trim(model.substr(0, model.find("//")));
        const std::vector<std::string_view> fields = split(written, ',');
        const auto type = static_cast<int>(parseNumber(fields.at(3)).value_or(1));
        combo = type & kComboBits;
        sounds = fields.at(4);
        // A slider and a spinner have more fields before their samples, and a hold has its end there.
        const std::size_t at = (type & 1) != 0 ? 5 : ((type & 2) != 0 ? 10 : ((type & 8) != 0 ? 6 : 5));
        if (at < fields.size()) extras = fields[at];
        if (containsText(extras, "\"")) extras = written.substr(extras.data() - written.data());
        if ((type & (1 | 2 | 8)) == 0) takePiece(extras, ':');
    }
    const bool hold = note.end > note.start;
    const Millis shift = info().osuShift;
    return std::to_string(note.lane * kLaneWidth + kLaneWidth / 2) + ",192," +
           std::to_string(note.start - shift) + ',' + std::to_string((hold ? 128 : 1) | combo) + ',' +
           std::string(sounds) + ',' + (hold ? std::to_string(note.end - shift) + ':' : "") +
           std::string(extras.empty() ? "0:0:0:0:" : extras);
}

std::string OsuText::bytes() const {
    const std::vector<ObjectLine>& objects = *objects_;
    // A line stays if its note is as it was read. The other notes go in among them, by their times.
    std::vector<bool> stays(objects.size());
    const OsuLine* lastHeading = nullptr;
    int first = static_cast<int>(objects.size());
    for (const OsuLine& line : lines()) {
        if (line.part != OsuPart::HitObjects) continue;
        lastHeading = &line;
        first = std::min(first, line.objectsFrom);
    }
    EditNotes fresh;
    for (const EditNote& note : notes) {
        if (lastHeading && note.source >= first && note.source < lastHeading->objectsTo &&
            objects[note.source].note == note) {
            stays[note.source] = true;
        } else {
            fresh.push_back(note);
        }
    }

    std::string text;
    bool lineIsOpen = false;
    const auto add = [&](std::string_view line, std::string_view ending = {}) {
        if (lineIsOpen) text += ending_;
        text.append(line).append(ending);
        lineIsOpen = ending.empty() && !line.ends_with('\n') && !line.ends_with('\r');
    };
    auto waiting = fresh.begin();
    const auto addFresh = [&](std::optional<EditNote> before) {
        for (; waiting != fresh.end() && (!before || *waiting < *before); ++waiting)
            add(lineOf(*waiting), ending_);
    };
    for (const OsuLine& line : lines()) {
        add(line.text, line.ending);
        int end = line.objectsTo;
        while (end > line.objectsFrom && trim(objects[end - 1].text).empty()) --end;
        for (int index = line.objectsFrom; index < end; ++index) {
            if (stays[index]) addFresh(objects[index].note);
            if (stays[index] || objects[index].note.source < 0) add(objects[index].text);
        }
        if (&line == lastHeading) addFresh(std::nullopt);
        for (; end < line.objectsTo; ++end) add(objects[end].text);
    }
    if (waiting != fresh.end()) add("[HitObjects]", ending_);
    addFresh(std::nullopt);
    return hasMark_ ? std::string(kByteOrderMark) + text : text;
}

}  // namespace koolkey
