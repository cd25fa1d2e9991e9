#pragma once

#include <string_view>
#include <vector>

#include "audio/vorbis/setup.h"

namespace koolkey::vorbis {

class Synthesis {
public:
    // The setup must outlive this.
    explicit Synthesis(const Setup& setup);

    // Gives the interleaved samples from the middle of the last packet's block to the middle of this one's:
    // none for the first packet, or for one without sound.
    void decode(std::string_view packet, std::vector<float>& samples);
    // The next packet counts as the first.
    void reset() { previous_ = nullptr; }

private:
    struct Channel {
        FloorCurve curve;
        bool audible = false;
        bool coded = false;  // Audible, or coupled to a channel that is.
        std::vector<float> current;
        std::vector<float> previous;
        std::vector<float> output;
    };

    void readSpectra(BitReader& bits, const Mapping& mapping, std::size_t size);
    void readResidues(BitReader& bits, const Mapping& mapping, std::size_t size);
    void overlap(const Transform& current, std::vector<float>& samples);

    const Setup& setup_;
    std::vector<Channel> channels_;
    const Transform* previous_ = nullptr;
    Residue::Scratch residueScratch_;
    std::vector<Quad> transformScratch_;
};

}  // namespace koolkey::vorbis
