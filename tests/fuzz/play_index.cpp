#include "plays/history_format.h"

#include <cmath>
#include <cstdlib>

#include "coach/report.h"
#include "fuzz/target.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must give a report with real figures.
FUZZ_TARGET(play_index) {
    const std::string bytes = test::withMendedChecksum({reinterpret_cast<const char*>(data), size});
    std::vector<SharedPlay> plays;
    for (const Play& play : decodePlayIndex(bytes).value_or(std::vector<Play>()))
        plays.push_back(std::make_shared<Play>(play));
    const CoachReport report = reportOn(plays);
    for (const Skill& skill : report.skills.of) {
        if (!std::isfinite(skill.rating.value_or(0))) std::abort();
    }
    if (report.weakness && !std::isfinite(report.weakness->othersAccuracy)) std::abort();
}
