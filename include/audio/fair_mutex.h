#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace koolkey {

// A ticket lock: threads get it in the order in which they asked. A std::mutex may starve one of them.
class FairMutex {
public:
    void lock() {
        std::unique_lock guard(mutex_);
        const std::uint64_t ticket = issued_++;
        changed_.wait(guard, [&] { return served_ == ticket; });
    }

    void unlock() {
        const std::scoped_lock guard(mutex_);
        if (++served_ != issued_) changed_.notify_all();
    }

    // Counts the thread that holds the lock and those that wait for it.
    std::uint64_t users() {
        const std::scoped_lock guard(mutex_);
        return issued_ - served_;
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t issued_ = 0;
    std::uint64_t served_ = 0;
};

}  // namespace koolkey
