#include "coach/play_index.h"

#include <cmath>
#include <cstdlib>

#include "coach/report.h"
#include "fuzz/target.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must give a report with real figures.
FUZZ_TARGET(play_index) {
    const CoachReport report =
        reportOn(decodePlayIndex(test::withMendedChecksum({reinterpret_cast<const char*>(data), size})));
    for (const Skill& skill : report.skills.of) {
        if (!std::isfinite(skill.rating.value_or(0))) std::abort();
    }
    if (report.weakness && !std::isfinite(report.weakness->othersAccuracy)) std::abort();
}
