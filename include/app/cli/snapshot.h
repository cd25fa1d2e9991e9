#pragma once

#include <filesystem>

#include "chart/loaded_map.h"
#include "play/mods.h"
#include "render/skin.h"

namespace koolkey {

struct SnapshotRequest {
    ChartPlace map;
    std::filesystem::path output;
    double time = 0;  // Milliseconds, after the rate.
    Size size{1280, 720};
    Mods mods;
};

// Writes autoplay's frame as a PNG, with the default settings. The error names the file at fault; a
// background that cannot be shown is a warning.
Status writeSnapshot(const Graphics& graphics, const SnapshotRequest& request, const Skin& skin,
                     Warnings& warnings);

}  // namespace koolkey
