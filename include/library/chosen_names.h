#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/folder.h"
#include "chart/chart.h"
#include "store/stored_format.h"

namespace koolkey {

// The title and artist that the player has given the generated maps of one folder. They have a file of their
// own, since a change to a map's text would give it another key.
struct ChosenNames {
    static constexpr std::string_view kFileName = "names.dat";
    static constexpr StoredFormat kFormat{"KoolkeyN", 1};

    std::string encode() const;
    // Gives nothing if the file is null, damaged or from a later release.
    static std::optional<ChosenNames> read(const Folder::File* file);
    void applyTo(ChartInfo& info) const;

    std::string title;
    std::string artist;
};

}  // namespace koolkey
