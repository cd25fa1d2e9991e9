#include "audio/vorbis/setup.h"

#include <mutex>

#include "audio/codecs/block_decoder.h"

namespace koolkey::vorbis {
namespace {

constexpr int kSmallestBlockBits = 6;
constexpr int kLargestBlockBits = 13;

// Working out the twiddles takes longer than decoding a short sample, so streams share them.
const Transform& sharedTransform(int blockBits) {
    static std::array<std::optional<Transform>, kLargestBlockBits + 1> transforms;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (!transforms[blockBits]) transforms[blockBits].emplace(std::size_t{1} << (blockBits - 1));
    return *transforms[blockBits];
}

Status parseIdentification(BitReader bits, Setup& setup) {
    bits.skip(8 * kIdentificationMark.size());
    const std::uint32_t version = bits.read(32);
    setup.channels = bits.readInt(8);
    const std::uint32_t sampleRate = bits.read(32);
    bits.skip(3 * 32);  // Hints at the bit rate.
    const int shortBits = bits.readInt(4);
    const int longBits = bits.readInt(4);
    if (version != 0 || shortBits < kSmallestBlockBits || shortBits > longBits ||
        longBits > kLargestBlockBits || !bits.readFlag()) {
        return Error{msg(kDamagedHeaders)};
    }
    setup.sampleRate = static_cast<int>(sampleRate);
    setup.transforms = {&sharedTransform(shortBits), &sharedTransform(longBits)};
    return checkAudioFormat(sampleRate, setup.channels);
}

std::optional<std::unique_ptr<Floor>> parseFloor(BitReader& bits, Codebooks books) {
    const std::uint32_t type = bits.read(16);
    if (type > 1) return std::nullopt;
    std::unique_ptr<Floor> floor = type == 0 ? makeFloor0() : makeFloor1();
    if (!floor->parse(bits, books)) return std::nullopt;
    return floor;
}

std::optional<Mapping> parseMapping(BitReader& bits, const Setup& setup) {
    if (bits.read(16) != 0) return std::nullopt;
    const auto channels = static_cast<std::size_t>(setup.channels);
    Mapping mapping;
    mapping.submaps.resize(bits.readFlag() ? bits.read(4) + 1 : 1);
    mapping.couplings.resize(bits.readFlag() ? bits.read(8) + 1 : 0);
    for (auto& [magnitude, angle] : mapping.couplings) {
        magnitude = bits.read(bitsFor(channels - 1));
        angle = bits.read(bitsFor(channels - 1));
        if (magnitude == angle || magnitude >= channels || angle >= channels) return std::nullopt;
    }
    if (bits.read(2) != 0) return std::nullopt;
    mapping.submapOfChannel.resize(channels);
    for (std::size_t& submap : mapping.submapOfChannel) {
        submap = mapping.submaps.size() > 1 ? bits.read(4) : 0;
        if (submap >= mapping.submaps.size()) return std::nullopt;
    }
    for (Mapping::Submap& submap : mapping.submaps) {
        bits.skip(8);
        const std::size_t floor = bits.read(8);
        const std::size_t residue = bits.read(8);
        if (floor >= setup.floors.size() || residue >= setup.residues.size()) return std::nullopt;
        submap = {setup.floors[floor].get(), &setup.residues[residue]};
    }
    return mapping;
}

std::optional<Mode> parseMode(BitReader& bits, const Setup& setup) {
    const bool longBlock = bits.readFlag();
    const std::uint32_t windowAndTransformTypes = bits.read(32);
    const std::size_t mapping = bits.read(8);
    if (windowAndTransformTypes != 0 || mapping >= setup.mappings.size()) return std::nullopt;
    return Mode{longBlock, &setup.mappings[mapping]};
}

// Reads a count less one, and then the items.
template <class Item, class Parse>
bool parseList(BitReader& bits, int countBits, std::vector<Item>& items, Parse parse) {
    for (int left = bits.readInt(countBits) + 1; left > 0; --left) {
        auto item = parse();
        if (!item) return false;
        items.push_back(std::move(*item));
    }
    return true;
}

bool skipTimeTransforms(BitReader& bits) {
    for (int left = bits.readInt(6) + 1; left > 0; --left) {
        if (bits.read(16) != 0) return false;
    }
    return true;
}

Status parseTables(BitReader bits, Setup& setup) {
    bits.skip(8 * kSetupMark.size());
    MemoryBudget budget;
    const bool valid =
        parseList(bits, 8, setup.codebooks, [&] { return Codebook::parse(bits, budget); }) &&
        skipTimeTransforms(bits) &&
        parseList(bits, 6, setup.floors, [&] { return parseFloor(bits, setup.codebooks); }) &&
        parseList(bits, 6, setup.residues, [&] { return Residue::parse(bits, setup.codebooks); }) &&
        parseList(bits, 6, setup.mappings, [&] { return parseMapping(bits, setup); }) &&
        parseList(bits, 6, setup.modes, [&] { return parseMode(bits, setup); }) && bits.readFlag();
    if (budget.exceeded()) return Error{msg("audio.vorbis_too_large")};
    return valid ? Status() : Error{msg(kDamagedHeaders)};
}

}  // namespace

Result<std::shared_ptr<const Setup>> Setup::parse(std::string_view identification, std::string_view setup) {
    auto parsed = std::make_shared<Setup>();
    if (const Status status = parseIdentification(BitReader(identification), *parsed); !status) {
        return status.error();
    }
    if (const Status status = parseTables(BitReader(setup), *parsed); !status) return status.error();
    return parsed;
}

const Mode* Setup::readMode(BitReader& bits) const {
    const bool isHeader = bits.readFlag();
    const std::size_t number = bits.read(bitsFor(modes.size() - 1));
    if (isHeader || number >= modes.size()) return nullptr;
    // These tell the sizes of the neighbouring blocks, which are known by the time they are overlapped.
    if (modes[number].longBlock) bits.skip(2);
    return bits.exhausted() ? nullptr : &modes[number];
}

int Setup::blockSizeOf(std::string_view packet) const {
    BitReader bits(packet);
    const Mode* mode = readMode(bits);
    return mode ? static_cast<int>(2 * transforms[mode->longBlock]->size()) : 0;
}

}  // namespace koolkey::vorbis
