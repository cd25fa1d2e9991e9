#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

#include "base/result.h"
#include "base/stop_token.h"

namespace koolkey {

enum class Priority {
    Save,         // It writes the player's data, so it is neither paused nor stopped.
    Interactive,  // The player is waiting to see its result.
    Background    // It runs on threads of low priority, and is paused during play.
};

struct JobProgress {
    int done = 0;
    int total = 0;  // It is 0 until the job reports.

    double share() const { return total > 0 ? static_cast<double>(done) / total : 0; }
    int percent() const { return static_cast<int>(100 * share()); }
    friend bool operator==(JobProgress, JobProgress) = default;
};

// What a job's work is given. A default one serves work that is called directly.
struct Job {
    StopToken stop;
    // They reach the player when the work ends, even if it was cancelled.
    Warnings warnings;
    std::function<void(JobProgress)> report = [](JobProgress) {};
    // Calls the function with each index below the count, on as many cores as are worth using.
    std::function<void(std::size_t count, const std::function<void(std::size_t)>&)> forEach =
        [](std::size_t count, const std::function<void(std::size_t)>& each) {
            for (std::size_t index = 0; index < count; ++index) each(index);
        };

    // Reports a share from 0 to 1, and returns whether to go on.
    bool advance(double share) const {
        report({static_cast<int>(1000 * share), 1000});
        return !stop.stopRequested();
    }
};

// The thread pool, which does all work but the frame's and the audio's. Work is given to it through a
// JobQueue. Only the frame thread may call either.
class Jobs {
public:
    struct Options {
        std::function<void(const Warnings&)> warn = [](const Warnings&) {};
        std::function<void()> lowerThreadPriority = [] {};
        // There are no threads then, and work waits for runNext().
        bool manual = false;
    };

    explicit Jobs(Options options);
    // Threads that are still working are left behind.
    ~Jobs();
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    // Any thread may call `wake`, when runCompletions() has something to do.
    void setWake(std::function<void()> wake);
    // Returns whether any job has ended, or has got a percent further.
    bool runCompletions();
    // Background jobs then neither start, nor go past their next check for a stop, nor complete.
    void setPaused(bool paused);
    // Background jobs rest at their next check for a stop until so long from now. A low priority alone leaves
    // them the heap, the disk and, in Wine, the processor. Between two rests they get half that time.
    void giveWay(std::chrono::milliseconds time);
    // Does JobQueue::stop() for every queue but those that save.
    void stopAll();
    // Ends any pause, and runs completions until no such job is left, or for at most that long. Returns
    // whether none is left.
    bool drain(std::chrono::milliseconds limit = std::chrono::hours(24),
               std::optional<Priority> only = std::nullopt);
    // In manual mode, does the work of the job that has waited longest. Returns whether there was one.
    bool runNext(std::optional<Priority> only = std::nullopt);

private:
    friend class JobQueue;
    struct Pool;

    std::shared_ptr<Pool> pool_;
};

// Its jobs run one at a time and in order, so they may share state without a lock. Work must own all that it
// uses, as it may outlive the queue. A completion runs on the frame thread, and never outlives the queue.
class JobQueue {
public:
    JobQueue(Jobs& jobs, Priority priority);
    ~JobQueue() { cancel(); }
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;

    // `then` is given what `work(Job&)` returns. If the work throws, the player is warned, and
    // `then` is called only if it takes an Error.
    template <class Work, class Then>
    void add(Work work, Then then) {
        using Value = std::invoke_result_t<Work&, Job&>;
        std::function<void(const Error&)> onError;
        if constexpr (std::is_convertible_v<Error, Value>)
            onError = [then](const Error& error) { then(Value(error)); };
        push(
            [work = std::move(work), then = std::move(then)](Job& job) mutable -> std::function<void()> {
                return [then, outcome = std::make_shared<Value>(work(job))] { then(std::move(*outcome)); };
            },
            std::move(onError));
    }
    void add(std::function<void(Job&)> work);
    // For work of which only the latest matters: scrolling past a hundred songs loads two backgrounds.
    template <class Work, class Then>
    void replace(Work work, Then then) {
        cancel();
        add(std::move(work), std::move(then));
    }

    // Drops the jobs that wait, and asks the running one to stop. That one still completes.
    void stop();
    // Does as stop(), and drops every completion too.
    void cancel();
    // Whether a completion is still to come.
    bool busy() const;
    // It is the running job's.
    JobProgress progress() const;

private:
    friend class Jobs;
    struct State;

    void push(std::function<std::function<void()>(Job&)> work, std::function<void(const Error&)> onError);

    std::shared_ptr<Jobs::Pool> pool_;
    std::shared_ptr<State> state_;
};

}  // namespace koolkey
