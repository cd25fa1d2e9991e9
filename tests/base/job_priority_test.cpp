#include "base/jobs.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

TEST("threads: only background work ever runs on a thread whose priority was lowered") {
    static thread_local bool lowered = false;
    Jobs jobs({.lowerThreadPriority = [] { lowered = true; }});
    int completed = 0;
    for (const Priority priority :
         {Priority::Background, Priority::Interactive, Priority::Save, Priority::Background}) {
        JobQueue queue(jobs, priority);
        queue.add([](Job&) { return lowered; },
                  [&](bool low) { completed += low == (priority == Priority::Background) ? 1 : 0; });
        jobs.drain();
    }
    CHECK(completed == 4 && !lowered);
}

}  // namespace
}  // namespace koolkey::test
