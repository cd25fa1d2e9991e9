#pragma once

#include <map>

#include "app/outcome.h"
#include "base/color.h"
#include "base/jobs.h"
#include "library/song_library.h"
#include "play/standing.h"
#include "store/settings.h"

namespace koolkey {

// This is how a menu shows a play's accuracy and grade.
struct ShownScore {
    std::string accuracy;  // It is "…" while the play is being judged.
    std::string grade;     // It is F for a play that failed, and up to five letters in Etterna.
    Color color;
    // It names the game whose rules gave them. It is empty while the player has chosen Koolkey's.
    std::string rules;
    double percent = 0;
};

// Gives plays' accuracies and grades by the rules that the player has chosen.
class Standings {
public:
    Standings(Jobs& jobs, const FileSystem& files, const SongLibrary& library, const Settings& settings)
        : files_(files), library_(library), settings_(settings), queue_(jobs, Priority::Interactive) {}

    // It may judge the whole play again, so keep the answer.
    ShownScore of(const Outcome& outcome) const;
    // Ask whenever the play is drawn. It is judged in a job, whose end draws the screen again. One that
    // cannot be, for want of its map or its keys, has Koolkey's figures under Koolkey's name.
    ShownScore of(const Play& play);

private:
    ShownScore shown(const Standing& standing, bool failed) const;

    const FileSystem& files_;
    const SongLibrary& library_;
    const Settings& settings_;
    std::map<std::pair<PlayId, AccuracyRules>, Standing> judged_;
    JobQueue queue_;
};

}  // namespace koolkey
