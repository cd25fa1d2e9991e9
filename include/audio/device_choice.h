#pragma once

#include <map>
#include <optional>
#include <string>

namespace koolkey {

// What tuning has found out about one device. Any values may be given: they are brought within the limits.
struct LearntBuffer {
    int lengthMs = 80;
    int longestFailedMs = 0;

    friend bool operator==(const LearntBuffer&, const LearntBuffer&) = default;
};

// The key is the device's name.
using LearntBuffers = std::map<std::string, LearntBuffer>;

struct DeviceChoice {
    static constexpr int kShortestBufferMs = 20;
    static constexpr int kLongestBufferMs = 500;
    static constexpr int kBufferStepMs = 10;

    std::string name = {};             // The default device is used if this is empty or not connected.
    std::optional<int> bufferMs = {};  // Without a length, the buffer tunes itself.
    LearntBuffers learnt = {};         // They are ignored for devices that the engine knows already.

    friend bool operator==(const DeviceChoice&, const DeviceChoice&) = default;
};

// The name and the problem are both empty until the first attempt to open a device has ended.
struct DeviceStatus {
    std::string name;      // This device is really in use.
    std::string problem;   // It says why no device works. The clock then runs on the counter alone.
    int bufferMs = 0;      // It is 0 without a device.
    LearntBuffers learnt;  // They cover every device that was given or opened.
};

}  // namespace koolkey
