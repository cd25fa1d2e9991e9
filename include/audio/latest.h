#pragma once

#include <array>
#include <atomic>

namespace koolkey {

// A triple buffer, which hands the newest value from one thread to one other. Neither ever waits.
template <class T>
class Latest {
public:
    void publish(const T& value) {
        copies_[writing_] = value;
        writing_ = spare_.exchange(writing_ | kFresh) & ~kFresh;
    }

    const T& read() {
        if (spare_ & kFresh) reading_ = spare_.exchange(reading_) & ~kFresh;
        return copies_[reading_];
    }

private:
    static constexpr unsigned kFresh = 4;

    std::array<T, 3> copies_{};
    unsigned writing_ = 0;
    std::atomic<unsigned> spare_ = 1;
    unsigned reading_ = 2;
};

}  // namespace koolkey
