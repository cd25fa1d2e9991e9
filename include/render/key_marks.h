#pragma once

#include "play/key_strokes.h"
#include "render/note_view.h"

namespace koolkey {

// Draws a replay's keys as they scroll with the notes: a wide bar at each press, a stem while the key is down
// and a short bar at its release. An exact press crosses the middle of its note.
void showKeyMarks(Scene& scene, const StageLayout& layout, const NoteView& notes, const ScrollWindow& window,
                  const KeyStrokes& strokes);

}  // namespace koolkey
