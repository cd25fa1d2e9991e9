#include "store/saver.h"

#include <atomic>

#include "support/harness.h"
#include "support/manual_jobs.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("saver: a save that fails holds up no other, is told once, and is done when the fault has gone") {
    bool faulty = true;
    std::string written;
    const auto writing = [&](char what, bool hit) -> SaveJob {
        return [&, what, hit](Warnings&) -> Status {
            if (hit && faulty) return Error{Message::verbatim("No.")};
            written += what;
            return {};
        };
    };
    ManualJobs jobs;
    Warnings failures;
    int recoveries = 0;
    Saver saver(jobs, {[&](const Message& problem) { failures.push_back(problem); }, [&] { ++recoveries; }});
    const auto flush = [&] { return saver.retry(), jobs.drain(), saver.problems(); };
    saver.save("a", writing('a', true));
    saver.save("b", writing('b', false));
    CHECK(flush() == Warnings{Message::verbatim("No.")});
    CHECK_EQ(written, "b");
    saver.save("a", writing('A', true));
    CHECK(flush() == Warnings{Message::verbatim("No.")});
    CHECK(failures == Warnings{Message::verbatim("No.")});

    faulty = false;
    CHECK(flush().empty());
    CHECK_EQ(written, "bA");
    CHECK(recoveries == 1);
    CHECK(flush().empty());
    CHECK_EQ(written, "bA");
}

TEST("threads: of saves with one name, the last is never lost") {
    int written = 0;
    Jobs jobs({});
    Saver saver(jobs, {});
    for (int version = 1; version <= 500; ++version) {
        saver.save("settings", [&written, version](Warnings&) {
            written = version;
            return Status{};
        });
    }
    CHECK(jobs.drain() && saver.allSaved());
    CHECK_EQ(written, 500);
}
