#pragma once

#include "base/jobs.h"

namespace koolkey::test {

// Jobs that run only when the test says so, and whose warnings are kept.
struct ManualJobs : Jobs {
    ManualJobs()
        : Jobs({.warn =
                    [this](const Warnings& more) {
                        warnings.insert(warnings.end(), more.begin(), more.end());
                    },
                .manual = true}) {}

    // Does one job, with its completion.
    bool step() { return runNext() && runCompletions(); }

    Warnings warnings;
};

}  // namespace koolkey::test
