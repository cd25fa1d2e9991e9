#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "editor/beat_grid.h"

namespace koolkey {

struct EditNote {
    Millis start = 0;
    int lane = 0;
    Millis end = start;  // It equals `start` for a tap.
    int source = -1;  // It tells the line that the note, or its model, was read from, and so its hit sound.

    friend auto operator<=>(const EditNote&, const EditNote&) = default;
};

// They are sorted, unless a function says otherwise.
using EditNotes = std::vector<EditNote>;

enum class OsuPart : std::uint8_t {
    General,
    Editor,
    Metadata,
    Difficulty,
    Events,
    TimingPoints,
    HitObjects,
    Other
};

// A line of the file that is not under [HitObjects].
struct OsuLine {
    std::string text;
    OsuPart part = OsuPart::General;
    std::string ending = {};  // A new line has none, and gets the file's usual one.
    // The heading [HitObjects] is followed by these of the object lines.
    int objectsFrom = 0;
    int objectsTo = 0;

    friend bool operator==(const OsuLine&, const OsuLine&) = default;
};

using OsuLines = std::vector<OsuLine>;

// A .osu file as notes that can be edited, and all else as the lines that it came in. Whatever is left alone
// is written back byte for byte, except that UTF-16 becomes UTF-8. Copies share all but the notes.
class OsuText {
public:
    // It takes any bytes.
    explicit OsuText(std::string_view bytes);
    // Reads another file, but keeps the object lines that earlier notes refer to.
    void replaceWith(std::string_view bytes);
    std::string bytes() const;

    const OsuLines& lines() const { return head_->lines; }
    void setLines(OsuLines lines);
    // These two follow from the lines.
    const ChartInfo& info() const { return head_->info; }
    const BeatGrid& grid() const { return head_->grid; }

    EditNotes notes;

private:
    struct Head {
        OsuLines lines;
        ChartInfo info;
        BeatGrid grid;
    };
    struct ObjectLine {
        std::string text;  // It has its ending.
        EditNote note;     // A comment or a damaged line has no source.
    };

    std::string lineOf(const EditNote& note) const;

    std::shared_ptr<const Head> head_;
    std::shared_ptr<const std::vector<ObjectLine>> objects_ =
        std::make_shared<const std::vector<ObjectLine>>();
    bool hasMark_ = false;
    std::string ending_ = "\r\n";
};

std::string_view headingOf(OsuPart part);

}  // namespace koolkey
