#include "base/errands.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr unsigned kMostErrandThreads = 3;

}  // namespace

Errands::Errands(unsigned cores) : mostThreads_(std::clamp(cores, 2U, kMostErrandThreads + 1) - 1) {}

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
        for (std::function<void()>& errand : held_) released_.push_back(std::move(errand));
    }
    held_.clear();
    changed_.notify_all();
    while (threads_.size() < mostThreads_) threads_.emplace_back([this] { run(); });
}

void Errands::run() {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return stopping_ || !released_.empty(); });
        if (stopping_) return;
        const std::function<void()> errand = std::move(released_.front());
        released_.pop_front();
        lock.unlock();
        errand();
    }
}

}  // namespace koolkey
