#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace koolkey {

// Lasting threads for the short jobs that a menu asks for, such as pictures. To start a thread for each
// would cost a frame milliseconds, and several at once would take the frame's core. For one thread.
class Errands {
public:
    // It leaves one of several cores alone, until an errand has waited for `patience`: the one before it may
    // be stuck on a disk that sleeps.
    explicit Errands(unsigned cores = std::thread::hardware_concurrency(),
                     std::chrono::milliseconds patience = std::chrono::milliseconds(250));
    // Waits for those that are under way, and drops the rest.
    ~Errands();
    Errands(const Errands&) = delete;
    Errands& operator=(const Errands&) = delete;

    // It must own what it uses, and waits for release().
    void add(std::function<void()> errand) { held_.push_back(std::move(errand)); }
    // For something large, which takes long to free.
    void discard(std::shared_ptr<const void> thing) {
        add([kept = std::move(thing)] {});
    }
    // After each frame: a thread that is woken may displace the one that woke it.
    void release();

private:
    struct Released {
        std::function<void()> errand;
        std::chrono::steady_clock::time_point at;
    };

    void run(std::chrono::milliseconds delay);

    std::size_t promptThreads_;
    std::chrono::milliseconds patience_;
    std::vector<std::function<void()>> held_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Released> released_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace koolkey
