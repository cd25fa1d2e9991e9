#pragma once

#include <utility>

#include "store/settings.h"

namespace koolkey {

// The map that song select is at, or is to be at. It is remembered from run to run.
class Selection {
public:
    explicit Selection(Settings& settings) : settings_(settings) {}

    MapKey map() const { return settings_.lastMap; }
    void choose(MapKey map) { settings_.lastMap = map; }
    // Chooses the map from outside song select, which then drops any search that may hide it.
    void reveal(MapKey map) {
        choose(map);
        revealDue_ = true;
    }
    bool takeReveal() { return std::exchange(revealDue_, false); }

private:
    Settings& settings_;
    bool revealDue_ = false;
};

}  // namespace koolkey
