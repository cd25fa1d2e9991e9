#include "base/jobs.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <thread>

namespace koolkey {

struct JobQueue::State {
    Priority priority = Priority::Background;
    bool running = false;
    JobProgress progress;
};

struct Jobs::Pool : std::enable_shared_from_this<Pool> {
    using Lock = std::unique_lock<std::mutex>;

    struct Task {
        std::shared_ptr<JobQueue::State> queue;
        std::function<std::function<void()>(Job&)> work;  // It returns the completion.
        std::function<void(const Error&)> onError;
        bool started = false;
        bool ended = false;
        bool stopped = false;
        bool cancelled = false;
        std::function<void()> completion;
        Warnings warnings;

        bool isBackground() const { return queue->priority == Priority::Background; }
    };
    using Tasks = std::list<Task>;

    bool isHeld(const Task& task) const { return paused && task.isBackground(); }
    bool mayStart(const Task& task) const { return !task.started && !task.queue->running && !isHeld(task); }

    // A queue that can go on always gets a thread, so one that is stuck on a dead drive holds up no other.
    void schedule(bool background) {
        changed.notify_all();
        const auto due = [&](const Task& task) {
            return task.isBackground() == background && mayStart(task);
        };
        if (options.manual || closed || idleThreads[background] > 0 || std::ranges::none_of(tasks, due))
            return;
        ++idleThreads[background];
        std::thread([pool = shared_from_this(), background] { pool->serve(background); }).detach();
    }

    void serve(bool background) {
        if (background) options.lowerThreadPriority();
        const auto due = [&](const Task& task) {
            return task.isBackground() == background && mayStart(task);
        };
        for (Lock lock(mutex); !closed;) {
            if (const auto task = std::ranges::find_if(tasks, due); task == tasks.end()) {
                changed.wait(lock);
            } else {
                --idleThreads[background];
                run(*task, lock);
                ++idleThreads[background];
            }
        }
    }

    void run(Task& task, Lock& lock) {
        task.started = task.queue->running = true;
        schedule(task.isBackground());
        lock.unlock();
        Job job{.stop = StopToken([this, &task] { return mustStop(task); }),
                .report = [this, &task](JobProgress progress) { report(task, progress); }};
        if (!options.manual)
            job.forEach = [this, &task](std::size_t count, const auto& each) { share(task, count, each); };
        try {
            task.completion = std::exchange(task.work, nullptr)(job);
        } catch (const std::exception& thrown) {
            const Error error{msg("fault.thrown", thrown.what())};
            if (task.onError) task.completion = [onError = task.onError, error] { onError(error); };
            job.warnings.push_back(error.message);
        }
        lock.lock();
        task.warnings = std::move(job.warnings);
        task.ended = true;
        task.queue->running = false;
        task.queue->progress = {};
        changed.notify_all();
        if (wake) wake();
    }

    bool mustStop(const Task& task) {
        Lock lock(mutex);
        while (task.isBackground() && !task.stopped && !options.manual &&
               std::chrono::steady_clock::now() < restUntil)
            changed.wait_until(lock, restUntil);
        changed.wait(lock, [&] { return task.stopped || !isHeld(task) || options.manual; });
        return task.stopped;
    }

    void report(const Task& task, JobProgress progress) {
        const Lock lock(mutex);
        const JobProgress before = std::exchange(task.queue->progress, progress);
        if (before.total == progress.total && before.percent() == progress.percent()) return;
        progressed = true;
        if (wake) wake();
    }

    // The caller works too, and waits only for helpers that have begun.
    void share(const Task& task, std::size_t count, const std::function<void(std::size_t)>& each) {
        constexpr unsigned kMostCores = 4;  // More would only queue for the disk.
        struct Loop {
            std::atomic<std::size_t> next = 0;
            std::size_t done = 0;
            std::exception_ptr thrown;
        };
        const auto loop = std::make_shared<Loop>();
        const auto help = [this, loop, count, &each](Job&) {
            for (std::size_t index = loop->next++; index < count; index = loop->next++) {
                std::exception_ptr thrown;
                try {
                    each(index);
                } catch (...) {
                    thrown = std::current_exception();
                }
                const Lock lock(mutex);
                if (thrown) loop->thrown = std::move(thrown);
                if (++loop->done == count) changed.notify_all();
            }
            return std::function<void()>();
        };
        Lock lock(mutex);
        for (unsigned core = 1;
             core < std::min(std::thread::hardware_concurrency(), kMostCores) && core < count; ++core)
            tasks.push_back({std::make_shared<JobQueue::State>(JobQueue::State{task.queue->priority}), help});
        schedule(task.isBackground());
        lock.unlock();
        Job unused;
        help(unused);
        lock.lock();
        changed.wait(lock, [&] { return loop->done == count; });
        if (loop->thrown) std::rethrow_exception(std::exchange(loop->thrown, nullptr));
    }

    template <class Matches>
    void stop(Matches matches, bool cancel) {
        Tasks dropped;  // What they own is freed outside the lock.
        const Lock lock(mutex);
        for (auto next = tasks.begin(); next != tasks.end();) {
            const auto task = next++;
            if (!matches(*task->queue)) continue;
            task->stopped = true;
            task->cancelled = task->cancelled || cancel;
            if (!task->started) dropped.splice(dropped.end(), tasks, task);
        }
        changed.notify_all();
    }

    Options options;
    std::mutex mutex;
    std::condition_variable changed;
    Tasks tasks;                       // The oldest comes first, and each stays until it has completed.
    std::array<int, 2> idleThreads{};  // The second counts those of low priority.
    std::function<void()> wake;
    std::chrono::steady_clock::time_point restUntil = std::chrono::steady_clock::time_point::min();
    bool paused = false;
    bool progressed = false;
    bool closed = false;
};

Jobs::Jobs(Options options) : pool_(std::make_shared<Pool>()) {
    pool_->options = std::move(options);
}

Jobs::~Jobs() {
    pool_->stop([](const JobQueue::State&) { return true; }, true);
    const Pool::Lock lock(pool_->mutex);
    pool_->closed = true;
    pool_->wake = nullptr;
    pool_->changed.notify_all();
}

void Jobs::setWake(std::function<void()> wake) {
    const Pool::Lock lock(pool_->mutex);
    pool_->wake = std::move(wake);
}

bool Jobs::runCompletions() {
    const auto due = [this](const Pool::Task& task) { return task.ended && !pool_->isHeld(task); };
    for (bool any = false;; any = true) {
        // One is taken at a time, since a completion may cancel the next.
        Pool::Tasks taken;
        Pool::Lock lock(pool_->mutex);
        const auto task = std::ranges::find_if(pool_->tasks, due);
        if (task == pool_->tasks.end()) return std::exchange(pool_->progressed, false) || any;
        taken.splice(taken.end(), pool_->tasks, task);
        lock.unlock();
        if (!task->warnings.empty()) pool_->options.warn(task->warnings);
        if (task->completion && !task->cancelled) task->completion();
    }
}

void Jobs::setPaused(bool paused) {
    const Pool::Lock lock(pool_->mutex);
    pool_->paused = paused;
    pool_->schedule(true);
}

void Jobs::giveWay(std::chrono::milliseconds time) {
    const Pool::Lock lock(pool_->mutex);
    if (const auto now = std::chrono::steady_clock::now(); now >= pool_->restUntil + time / 2)
        pool_->restUntil = now + time;
}

void Jobs::stopAll() {
    pool_->stop([](const JobQueue::State& queue) { return queue.priority != Priority::Save; }, false);
}

bool Jobs::drain(std::chrono::milliseconds limit, std::optional<Priority> only) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    const auto anyEnded = [this] { return std::ranges::any_of(pool_->tasks, &Pool::Task::ended); };
    const auto awaited = [only](const Pool::Task& task) { return !only || task.queue->priority == only; };
    setPaused(false);
    for (;;) {
        if (pool_->options.manual) runNext(only);
        runCompletions();
        Pool::Lock lock(pool_->mutex);
        if (std::ranges::none_of(pool_->tasks, awaited)) return true;
        if (!pool_->options.manual && !pool_->changed.wait_until(lock, deadline, anyEnded)) return false;
    }
}

bool Jobs::runNext(std::optional<Priority> only) {
    Pool::Lock lock(pool_->mutex);
    const auto task = std::ranges::find_if(pool_->tasks, [&](const Pool::Task& each) {
        return pool_->mayStart(each) && (!only || each.queue->priority == only);
    });
    if (task == pool_->tasks.end()) return false;
    pool_->run(*task, lock);
    return true;
}

JobQueue::JobQueue(Jobs& jobs, Priority priority)
    : pool_(jobs.pool_), state_(std::make_shared<State>(State{priority})) {}

void JobQueue::add(std::function<void(Job&)> work) {
    add([work = std::move(work)](Job& job) { return work(job), true; }, [](bool) {});
}

void JobQueue::push(std::function<std::function<void()>(Job&)> work,
                    std::function<void(const Error&)> onError) {
    const Jobs::Pool::Lock lock(pool_->mutex);
    pool_->tasks.push_back({state_, std::move(work), std::move(onError)});
    pool_->schedule(state_->priority == Priority::Background);
}

void JobQueue::stop() {
    pool_->stop([this](const State& queue) { return &queue == state_.get(); }, false);
}

void JobQueue::cancel() {
    pool_->stop([this](const State& queue) { return &queue == state_.get(); }, true);
}

bool JobQueue::busy() const {
    const Jobs::Pool::Lock lock(pool_->mutex);
    return std::ranges::any_of(pool_->tasks,
                               [this](const auto& task) { return task.queue == state_ && !task.cancelled; });
}

JobProgress JobQueue::progress() const {
    const Jobs::Pool::Lock lock(pool_->mutex);
    return state_->progress;
}

}  // namespace koolkey
