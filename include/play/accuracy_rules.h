#pragma once

namespace koolkey {

// These are the games by whose rules accuracy and grade can be shown. What is stored is always Koolkey's.
enum class AccuracyRules { Koolkey, OsuStable, OsuLazer, Quaver, Etterna };

}  // namespace koolkey
