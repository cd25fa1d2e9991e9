#pragma once

#include "editor/hearing.h"
#include "editor/session.h"

// These are the edits that go by the music. The hearing must be of the map's present timing.
namespace koolkey {

// Returns the notes that are to take the place of those that begin in the request's span. It is slow enough
// for a job.
EditNotes filledNotes(const EditNotes& notes, const Hearing& hearing, const FillRequest& request);

// These work on the selection, and return how many notes they took, added or moved.
// The notes on the faintest sounds go, and the rest stay as they are.
int makeEasier(EditSession& session, const Hearing& hearing);
// The strongest sounds that have room get a note, in the lane that has rested longest.
int makeHarder(EditSession& session, const Hearing& hearing);
// A note goes to the nearest sound, or to the line of the grid that this is on.
int snapToSounds(EditSession& session, const Hearing& hearing);

// Puts the notes of the selected span in place of what is there at each of the repeats, as one step.
void copyToRepeats(EditSession& session, std::span<const MusicRepeat> repeats);

}  // namespace koolkey
