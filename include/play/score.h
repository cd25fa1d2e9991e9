#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "play/judgement.h"

namespace koolkey {

enum class Grade : std::uint8_t { SS, S, A, B, C, D };
std::string_view gradeName(Grade grade);

// A plain value, so that it can be stored and read back. Accuracy and grade follow from the counts.
struct Score {
    std::int64_t total = 0;
    int combo = 0;
    int maxCombo = 0;
    std::array<int, kVerdictCount> counts{};
    int minesHit = 0;

    void add(Verdict verdict);
    void hitMine() {
        ++minesHit;
        combo = 0;
    }

    int count(Verdict verdict) const { return counts[static_cast<std::size_t>(verdict)]; }
    int judged() const;
    // Returns the factor on the next judgement's points.
    double multiplier() const;
    // Accuracy is in percent, and is 100 before the first judgement.
    double accuracy() const;
    Grade grade() const;

    friend bool operator==(const Score&, const Score&) = default;
};

// It tells how cleanly a map was finished, whatever the accuracy.
enum class Lamp : std::uint8_t { None, Cleared, FullCombo, AllKool };

Lamp lampOf(const Score& score, bool failed);

}  // namespace koolkey
