#pragma once

#include <functional>
#include <optional>

#include "editor/document.h"

namespace koolkey {

// A document with the cursor, the snap, the selection and the clipboard, and the edits that use them. An edit
// that would take a note out of the lanes or the limits does nothing.
class EditSession {
public:
    explicit EditSession(std::string_view bytes) : document_(bytes) {}

    const Document& document() const { return document_; }
    const OsuText& text() const { return document_.text(); }
    const EditNotes& notes() const { return document_.notes(); }
    const BeatGrid& grid() const { return document_.grid(); }
    int newGesture() { return document_.newGesture(); }

    double cursor() const { return cursor_; }
    int snap() const { return kSnaps[snap_]; }
    void changeSnap(int direction);
    // Without it, the cursor can go some way past the last note.
    void setMusicLength(double ms) { musicMs_ = ms; }
    // It covers the music and all notes.
    TimeSpan reach() const;
    // Goes to the nearest line of `toSnap`, or of the snap in use.
    void seek(double ms, std::optional<int> toSnap = std::nullopt);
    void seekExactly(double ms);
    void step(int steps, std::optional<int> bySnap = std::nullopt);

    // Returns the note that begins within `leewayMs` of that time, or else the hold that covers it.
    std::optional<EditNote> noteAt(int lane, double ms, double leewayMs = kOnGridMs) const;
    // Removes `gone`, and adds `added`, which may be in any order. Nothing stays selected.
    bool replace(const EditNotes& gone, EditNotes added, int gesture = 0);
    // Does the same, and selects what was added.
    bool replaceAndSelect(const EditNotes& gone, EditNotes added, std::optional<TimeSpan> span);
    // For edits of other lines. The cursor keeps its beat.
    bool edit(const std::function<bool(OsuText&)>& change, int gesture = 0);
    // Both take the cursor to what has changed.
    void undo() { show(document_.undo()); }
    void redo() { show(document_.redo()); }

    const EditNotes& selected() const { return selected_; }
    // It is the stretch of time that is selected, which may hold no notes.
    const std::optional<TimeSpan>& span() const { return span_; }
    // Returns the notes that begin in the span.
    EditNotes notesIn(TimeSpan span) const;
    void select(TimeSpan span, int firstLane = 0, int lastLane = kLaneCount - 1);
    void selectNotes(EditNotes notes);
    // Selects from one line of the grid up to, but not with, another.
    void selectBetween(double one, double other);
    // Selects from where the marking began to where `move` takes the cursor.
    void mark(const std::function<void()>& move);

    void removeSelected() { replace(selected_, {}); }
    void copy();
    bool canPaste() const { return !copied_.empty(); }
    // The first note goes to the cursor, and the others keep their distances in beats.
    void paste();
    void mirror();
    // Returns the selected notes as they would be after such a move.
    EditNotes moved(double beats, int lanes) const;
    void move(double beats, int lanes);

private:
    struct CopiedNote {
        EditNote note;
        double startBeat = 0;
        double endBeat = 0;
    };

    void show(std::optional<TimeSpan> changed);

    Document document_;
    double cursor_ = 0;
    std::size_t snap_ = 3;
    std::optional<double> musicMs_;
    EditNotes selected_;
    std::optional<TimeSpan> span_;
    std::optional<double> markedFrom_;
    std::vector<CopiedNote> copied_;
};

}  // namespace koolkey
