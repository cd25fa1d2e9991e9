#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <utility>

#include "base/errands.h"

namespace koolkey {

template <class T>
bool isReady(const std::future<T>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

// Work on another thread, of which only the latest request matters: scrolling past a hundred songs
// loads two backgrounds. A job must own what it uses.
template <class T>
class LatestJob {
public:
    explicit LatestJob(Errands& errands) : errands_(errands) {}

    void start(std::function<T()> job) {
        waiting_ = std::move(job);
        if (!running_.valid()) startWaiting();
    }

    // The latest job's result, once.
    std::optional<T> poll() {
        if (!running_.valid() || !isReady(running_)) return std::nullopt;
        if (!waiting_) return running_.get();
        errands_.discard(std::make_shared<std::future<T>>(std::move(running_)));
        startWaiting();
        return std::nullopt;
    }

    bool busy() const { return running_.valid(); }

private:
    void startWaiting() {
        const auto task = std::make_shared<std::packaged_task<T()>>(std::exchange(waiting_, nullptr));
        running_ = task->get_future();
        errands_.add([task] { (*task)(); });
    }

    Errands& errands_;
    std::function<T()> waiting_;
    std::future<T> running_;
};

}  // namespace koolkey
