#pragma once

#include <cstdint>

#include "base/files.h"

// These limits hold for the charts of every format.
namespace koolkey {

constexpr std::uint64_t kLargestMapBytes = 32 * kMegabyte;
constexpr int kMostNotes = 500'000;  // Mines count too. Samples have the same limit.
constexpr double kEarliestMapTime = -60'000;
constexpr double kLatestMapTime = 180 * 60'000;

// Why a map was refused, for counting. The Error has the sentence.
enum class Refusal : std::uint8_t {
    Unreadable,
    Empty,
    NotAMap,
    OtherMode,
    OtherKeyCount,
    NoNotes,
    TooLarge,
    Dwi,
    Sma,
    Ksf,
    Bms,
    OnlineOnly,
    NotASong  // It is a sound that is too short or too long for maps.
};

}  // namespace koolkey
