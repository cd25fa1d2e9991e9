#include "base/jobs.h"

#include <atomic>
#include <future>
#include <stdexcept>
#include <thread>

#include "support/harness.h"
#include "support/manual_jobs.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// The work notes its letter, and the completion the capital.
void addLetter(JobQueue& queue, std::string& log, char letter) {
    queue.add([&log, letter](Job&) { return log += letter, letter; },
              [&log](char done) { log += static_cast<char>(done - 'a' + 'A'); });
}

}  // namespace

TEST("jobs: a queue works in order, and completes only on the frame thread's call") {
    ManualJobs jobs;
    JobQueue queue(jobs, Priority::Interactive);
    std::string log;
    int wakes = 0;
    jobs.setWake([&] { ++wakes; });
    for (const char letter : {'a', 'b'}) addLetter(queue, log, letter);
    while (jobs.runNext()) continue;
    CHECK(log == "ab" && queue.busy() && wakes == 2);
    CHECK(jobs.runCompletions() && !jobs.runCompletions() && !queue.busy());
    CHECK_EQ(log, "abAB");
}

TEST("jobs: a cancel drops work and completions, a stop only work that waits, and neither drops warnings") {
    for (const bool cancel : {true, false}) {
        ManualJobs jobs;
        JobQueue queue(jobs, Priority::Background);
        std::string log;
        queue.add([](Job& job) { job.warnings.push_back(Message::verbatim("Careful.")); });
        for (const char letter : {'a', 'b'}) addLetter(queue, log, letter);
        REQUIRE(jobs.runNext() && jobs.runNext());
        cancel ? queue.cancel() : queue.stop();
        jobs.drain();
        CHECK_EQ(log, cancel ? "a" : "aA");
        CHECK(jobs.warnings == Warnings{Message::verbatim("Careful.")});
    }
}

TEST("jobs: a completion never outlives its queue, even if an earlier completion ends that") {
    ManualJobs jobs;
    JobQueue first(jobs, Priority::Interactive);
    auto second = std::make_unique<JobQueue>(jobs, Priority::Interactive);
    std::string log;
    first.add([](Job&) { return 0; }, [&](int) { second.reset(); });
    addLetter(*second, log, 'a');
    while (jobs.runNext()) continue;
    jobs.runCompletions();
    CHECK_EQ(log, "a");
}

TEST("jobs: a pause holds only background work, and a stop of all spares only saves") {
    ManualJobs jobs;
    JobQueue background(jobs, Priority::Background);
    JobQueue interactive(jobs, Priority::Interactive);
    JobQueue saves(jobs, Priority::Save);
    std::string log;
    addLetter(background, log, 'a');
    REQUIRE(jobs.runNext());
    jobs.setPaused(true);
    addLetter(background, log, 'b');
    addLetter(interactive, log, 'i');
    addLetter(saves, log, 's');
    while (jobs.step()) continue;
    CHECK_EQ(log, "aiIsS");
    addLetter(interactive, log, 'j');
    addLetter(saves, log, 't');
    jobs.stopAll();
    jobs.drain();
    CHECK_EQ(log, "aiIsStAT");
}

TEST("jobs: work that throws gives a warning, and an error if it can, and the queue goes on") {
    ManualJobs jobs;
    JobQueue queue(jobs, Priority::Background);
    std::string log;
    queue.add([](Job&) -> Status { throw std::runtime_error("first"); },
              [&](const Status& status) { log += status.error().message.english(); });
    queue.add([](Job&) -> int { throw std::runtime_error("second"); }, [&](int) { log += "never"; });
    addLetter(queue, log, 'a');
    jobs.drain();
    CHECK(log.ends_with("firstaA"));
    CHECK_CONTAINS(jobs.warnings.at(1), "second");
}

TEST("threads: a job that is stuck holds up neither another queue nor the end") {
    const auto release = std::make_shared<std::promise<void>>();
    const auto begun = std::make_shared<std::promise<void>>();
    const auto ended = std::make_shared<std::promise<bool>>();
    {
        Jobs jobs({});
        JobQueue stuck(jobs, Priority::Interactive);
        JobQueue other(jobs, Priority::Interactive);
        stuck.add([=](Job& job) {
            job.report({1, 4});
            begun->set_value();
            release->get_future().wait();
            ended->set_value(job.stop.stopRequested());
        });
        begun->get_future().wait();
        CHECK_EQ(stuck.progress().percent(), 25);
        const auto frames = std::this_thread::get_id();
        bool completedHere = false;
        other.add([](Job&) { return std::this_thread::get_id(); },
                  [&](std::thread::id worker) {
                      completedHere = worker != frames && std::this_thread::get_id() == frames;
                  });
        while (other.busy()) CHECK(!jobs.drain(std::chrono::milliseconds(1)));
        CHECK(completedHere);
    }
    release->set_value();
    CHECK(ended->get_future().get());
}

TEST("threads: background work gives way, but gets on however often it is asked to") {
    using namespace std::chrono;
    Jobs jobs({});
    JobQueue queue(jobs, Priority::Background);
    const auto began = steady_clock::now();
    jobs.giveWay(milliseconds(30));
    queue.add([](Job& job) { return job.stop.stopRequested(); }, [](bool stopped) { CHECK(!stopped); });
    while (!jobs.runCompletions()) jobs.giveWay(milliseconds(30));
    CHECK(steady_clock::now() - began >= milliseconds(30));
}

TEST("threads: other work does not give way, and a stop ends the rest") {
    Jobs jobs({});
    JobQueue background(jobs, Priority::Background);
    JobQueue interactive(jobs, Priority::Interactive);
    jobs.giveWay(std::chrono::hours(1));
    std::promise<void> started;
    bool wasStopped = false;
    background.add([&](Job& job) { return started.set_value(), job.stop.stopRequested(); },
                   [&](bool stopped) { wasStopped = stopped; });
    started.get_future().wait();
    interactive.add([](Job& job) { return job.stop.stopRequested(); }, [](bool stopped) { CHECK(!stopped); });
    REQUIRE(jobs.drain(std::chrono::hours(1), Priority::Interactive));
    background.stop();
    CHECK(jobs.drain() && wasStopped);
}

TEST("threads: a paused job waits at its next check, and a shared loop does each index once") {
    Jobs jobs({});
    JobQueue queue(jobs, Priority::Background);
    std::promise<void> begun;
    std::promise<void> paused;
    std::atomic<bool> resumed = false;
    std::vector<int> counts(500);
    queue.add(
        [&](Job& job) {
            begun.set_value();
            paused.get_future().wait();
            const bool waited = !job.stop.stopRequested() && resumed;
            job.forEach(counts.size(), [&](std::size_t index) { ++counts[index]; });
            return waited;
        },
        [](bool waited) { CHECK(waited); });
    begun.get_future().wait();
    jobs.setPaused(true);
    paused.set_value();
    JobQueue other(jobs, Priority::Interactive);
    other.add([](Job&) {});
    while (other.busy()) jobs.runCompletions();
    resumed = true;
    jobs.drain();
    CHECK(counts == std::vector<int>(500, 1));

    queue.add(
        [](Job& job) {
            return job.forEach(50, [](std::size_t) { throw std::runtime_error("thrown"); }), Status();
        },
        [&](const Status& status) { counts.resize(status ? 1 : 0); });
    jobs.drain();
    CHECK(counts.empty());
}
