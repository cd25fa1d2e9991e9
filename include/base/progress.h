#pragma once

#include <functional>

namespace koolkey {

// Long work reports the share that it has done, from 0 to 1. Returning false cancels the work.
using Progress = std::function<bool(double share)>;

}  // namespace koolkey
