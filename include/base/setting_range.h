#pragma once

namespace koolkey {

// Both ends are allowed.
struct SettingRange {
    int least = 0;
    int most = 0;
};

}  // namespace koolkey
