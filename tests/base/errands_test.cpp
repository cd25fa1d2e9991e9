#include "base/errands.h"

#include <atomic>

#include "base/latest_job.h"
#include "support/waiting.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr std::chrono::hours kNever{1};

// Tells on which thread it is freed.
std::shared_ptr<int> freedInto(std::atomic<std::thread::id>& thread) {
    return {nullptr, [&thread](int*) { thread = std::this_thread::get_id(); }};
}

}  // namespace

TEST("threads: errands wait to be released, and on two cores run one after the other") {
    std::string ran;
    std::atomic<int> count = 0;
    const auto errand = [&](char name) {
        return [&, name] {
            ran += name;
            ++count;
        };
    };
    {
        Errands errands(2, kNever);
        for (const char name : {'a', 'b', 'c'}) errands.add(errand(name));
        errands.release();
        waitUntil([&] { return count == 3; });
        errands.add(errand('d'));
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    CHECK_EQ(ran, "abc");
}

TEST("threads: an errand that is stuck holds up no other: at once on three cores, and after a while on two") {
    using std::chrono::milliseconds;
    for (const auto& [cores, patience] :
         {std::pair<unsigned, milliseconds>{3, kNever}, {2, milliseconds(20)}}) {
        std::atomic<bool> overtaken = false;
        Errands errands(cores, patience);
        std::promise<void> unstuck;  // Its end lets the first one go.
        errands.add([stuck = unstuck.get_future().share()] { stuck.wait(); });
        errands.add([&] { overtaken = true; });
        errands.release();
        waitUntil([&] { return overtaken.load(); });
        CHECK(overtaken);
    }
}

TEST("threads: of many requests the first and the latest run, and the first's result is freed elsewhere") {
    std::atomic<std::thread::id> freedOn;
    std::string ran;
    Errands errands(0, kNever);
    LatestJob<std::shared_ptr<int>> job(errands);
    for (const char name : {'a', 'b', 'c'}) {
        job.start([&, name] {
            ran += name;
            return name == 'a' ? freedInto(freedOn) : std::make_shared<int>(name);
        });
    }
    std::optional<std::shared_ptr<int>> result;
    waitUntil([&] {
        errands.release();
        result = job.poll();
        return result.has_value();
    });
    CHECK(result && *result && **result == 'c');
    CHECK_EQ(ran, "ac");
    CHECK(!job.busy());
    CHECK(freedOn != std::thread::id() && freedOn != std::this_thread::get_id());
}
