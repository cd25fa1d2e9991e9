#pragma once

#include <map>
#include <optional>
#include <string>
#include "base/message.h"

namespace koolkey {

// Each is a length in milliseconds, and its key is a device's name.
using BufferLengths = std::map<std::string, int>;

struct DeviceChoice {
    static constexpr int kShortestBufferMs = 20;
    static constexpr int kUsualBufferMs = 80;
    static constexpr int kLongestBufferMs = 500;
    static constexpr int kBufferStepMs = 10;

    std::string name = {};             // The default device is used if this is empty or not connected.
    std::optional<int> bufferMs = {};  // Without a length, the buffer tunes itself.
    // They count when a device is first opened. Others start at the usual length.
    BufferLengths tuneFrom = {};

    friend bool operator==(const DeviceChoice&, const DeviceChoice&) = default;
};

// The name and the problem are both empty until the first attempt to open a device has ended.
struct DeviceStatus {
    std::string name;     // This device is really in use.
    Message problem;      // It says why no device works. The clock then runs on the counter alone.
    int bufferMs = 0;     // It is 0 without a device.
    BufferLengths tuned;  // They cover every device that has been opened.
};

}  // namespace koolkey
