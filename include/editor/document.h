#pragma once

#include <optional>

#include "editor/osu_text.h"

namespace koolkey {

// A map with all the steps that led to it. A step holds only what it changed.
class Document {
public:
    explicit Document(std::string_view bytes) : text_(bytes) {}

    const OsuText& text() const { return text_; }
    const EditNotes& notes() const { return text_.notes; }
    const BeatGrid& grid() const { return text_.grid(); }

    // Changes of one gesture that follow each other are one step. 0 is none.
    int newGesture() { return ++count_; }
    // `next` is a changed copy of text(). If it is equal, there is no step.
    void change(OsuText next, int gesture = 0);

    bool canUndo() const { return done_ > 0; }
    bool canRedo() const { return done_ < steps_.size(); }
    // Both return where the step changed notes, unless it changed other lines or there is none.
    std::optional<TimeSpan> undo();
    std::optional<TimeSpan> redo();
    // It is the same again after an undo and a redo, and 0 at first.
    int state() const { return done_ > 0 ? steps_[done_ - 1].state : 0; }

private:
    struct Step {
        // Each pair is what was there before, and what is there after.
        std::array<EditNotes, 2> notes;
        std::array<OsuLines, 2> lines;
        std::ptrdiff_t firstLine = 0;
        int gesture = 0;
        int state = 0;
    };

    std::optional<TimeSpan> apply(const Step& step, bool forwards);

    OsuText text_;
    std::vector<Step> steps_;
    std::size_t done_ = 0;
    int count_ = 0;
};

EditNotes notesWithout(const EditNotes& notes, const EditNotes& gone);
// `added` may be in any order. A new note replaces the notes that begin under it, and shortens a hold that
// runs into it. `added` is left as it went in.
EditNotes notesWith(const EditNotes& notes, EditNotes& added, const BeatGrid& grid);
// Returns from the first start to the last end. There must be a note.
TimeSpan extentOf(const EditNotes& notes);
// Tells whether a map may hold them.
bool withinLimits(const EditNotes& notes);

}  // namespace koolkey
