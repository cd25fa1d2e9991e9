#include "base/errands.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr std::size_t kErrandThreads = 3;

}  // namespace

Errands::Errands(unsigned cores, std::chrono::milliseconds patience)
    : promptThreads_(std::max(cores, 2U) - 1), patience_(patience) {}

Errands::~Errands() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Errands::release() {
    if (held_.empty()) return;
    {
        const std::scoped_lock lock(mutex_);
        for (std::function<void()>& errand : held_)
            released_.push_back({std::move(errand), std::chrono::steady_clock::now()});
    }
    held_.clear();
    changed_.notify_all();
    while (threads_.size() < kErrandThreads) {
        const auto delay = threads_.size() < promptThreads_ ? std::chrono::milliseconds() : patience_;
        threads_.emplace_back([this, delay] { run(delay); });
    }
}

void Errands::run(std::chrono::milliseconds delay) {
    for (std::unique_lock lock(mutex_); !stopping_;) {
        if (released_.empty()) {
            changed_.wait(lock);
        } else if (const auto due = released_.front().at + delay; std::chrono::steady_clock::now() < due) {
            changed_.wait_until(lock, due);
        } else {
            std::function<void()> errand = std::move(released_.front().errand);
            released_.pop_front();
            lock.unlock();
            errand();
            errand = nullptr;  // What it owns is freed outside the lock.
            lock.lock();
        }
    }
}

}  // namespace koolkey
