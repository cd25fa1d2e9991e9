#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "audio/codecs/byte_window.h"

namespace koolkey {

struct Mp4Box {
    std::string type;
    std::uint64_t typeOffset = 0;
    std::uint64_t start = 0;  // Its content starts here.
    std::uint64_t end = 0;
};

// Where the parts of an MP4 file lie, and what they say about its first track of sound.
struct Mp4Layout {
    // The encoder puts so much before the music. It is negative if the file asks for silence first.
    double primingSeconds = 0;
    std::optional<double> lengthSeconds;
    std::vector<Mp4Box> primingBoxes;  // These state the priming.
    std::vector<Mp4Box> tags;          // Each has the type of its item, and the content of the item's data.
    Mp4Box samples;
};

bool isMp4(std::string_view head);
// It reads a bounded number of small pieces. What is damaged or missing is left out.
Mp4Layout readMp4Layout(ByteWindow& bytes);

}  // namespace koolkey
