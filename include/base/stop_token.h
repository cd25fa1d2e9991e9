#pragma once

#include <functional>
#include <utility>

namespace koolkey {

// Long work asks it again and again whether to stop. A default one never says so. Thread-safe.
class StopToken {
public:
    StopToken() = default;
    explicit StopToken(std::function<bool()> ask) : ask_(std::move(ask)) {}

    // In a background job, it first waits for any pause to end.
    bool stopRequested() const { return ask_ && ask_(); }

private:
    std::function<bool()> ask_;
};

}  // namespace koolkey
