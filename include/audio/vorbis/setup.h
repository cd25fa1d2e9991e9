#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "audio/vorbis/codebook.h"
#include "audio/vorbis/floor.h"
#include "audio/vorbis/residue.h"
#include "audio/vorbis/transform.h"
#include "base/result.h"

namespace koolkey::vorbis {

constexpr std::string_view kIdentificationMark = "\1vorbis";
constexpr std::string_view kSetupMark = "\5vorbis";
constexpr const char* kDamagedHeaders = "audio.vorbis_damaged";

struct Mapping {
    struct Coupling {
        std::size_t magnitude = 0;
        std::size_t angle = 0;
    };
    struct Submap {
        const Floor* floor = nullptr;
        const Residue* residue = nullptr;
    };

    std::vector<Coupling> couplings;
    std::vector<Submap> submaps;
    std::vector<std::size_t> submapOfChannel;
};

struct Mode {
    bool longBlock = false;
    const Mapping* mapping = nullptr;
};

// Everything that a stream's headers say. Its parts point to each other, so it stays where it was made.
struct Setup {
    static Result<std::shared_ptr<const Setup>> parse(std::string_view identification,
                                                      std::string_view setup);

    // Reads the start of a packet. Returns null if it holds no sound.
    const Mode* readMode(BitReader& bits) const;
    // Returns 0 if the packet holds no sound.
    int blockSizeOf(std::string_view packet) const;

    int channels = 0;
    int sampleRate = 0;
    std::array<const Transform*, 2> transforms{};  // For short and long blocks.
    std::vector<Codebook> codebooks;
    std::vector<std::unique_ptr<Floor>> floors;
    std::vector<Residue> residues;
    std::vector<Mapping> mappings;
    std::vector<Mode> modes;
};

}  // namespace koolkey::vorbis
