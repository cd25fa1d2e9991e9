#include "store/osu/osu_score.h"

#include <cstdlib>
#include "fuzz/target.h"

FUZZ_TARGET(scores_db) {
    for (const koolkey::OsuScore& score :
         koolkey::parseScoresDb({reinterpret_cast<const char*>(data), size}).scores) {
        // The name must stay inside its folder.
        if (score.replayName().find_first_of("/\\:") != std::string::npos || score.playedAt() < 0)
            std::abort();
        static_cast<void>(koolkey::checkOsuScore(score));
    }
}
