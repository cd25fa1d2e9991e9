#include "audio/flac/metadata.h"

#include <algorithm>

#include "audio/codecs/block_decoder.h"
#include "audio/flac/bit_reader.h"

namespace koolkey::flac {

std::vector<MetadataBlock> listMetadata(ByteWindow& bytes) {
    constexpr std::size_t kHeaderSize = 4;
    constexpr std::uint32_t kIsLast = 0x80;
    // A frame's first byte reads as this type, which happens if no block was marked as the last.
    constexpr std::uint32_t kForbiddenType = 0x7F;
    constexpr std::size_t kMostBlocks = 1000;
    std::vector<MetadataBlock> blocks;
    for (std::uint64_t offset = kStreamMark.size(); blocks.size() < kMostBlocks;) {
        const std::string_view header = bytes.at(offset, kHeaderSize);
        const std::uint32_t type = byteAt(header, 0) & ~kIsLast;
        const MetadataBlock block{static_cast<BlockType>(type), offset + kHeaderSize,
                                  bigEndianAt(header, 1, 3)};
        if (type == kForbiddenType || block.end() > bytes.size()) break;
        blocks.push_back(block);
        if ((byteAt(header, 0) & kIsLast) != 0) break;
        offset = block.end();
    }
    return blocks;
}

Result<StreamInfo> readStreamInfo(ByteWindow& bytes, const std::vector<MetadataBlock>& blocks) {
    constexpr std::size_t kSize = 34;
    const auto block = std::ranges::find(blocks, BlockType::StreamInfo, &MetadataBlock::type);
    if (block == blocks.end() || block->size < kSize) return Error{msg("audio.flac_damaged")};
    BitReader bits(bytes.at(block->offset, kSize));
    StreamInfo info;
    info.leastBlockSize = bits.readInt(16);
    info.mostBlockSize = bits.readInt(16);
    bits.skip(2 * 24);  // The frames' sizes.
    info.sampleRate = bits.readInt(20);
    info.channels = bits.readInt(3) + 1;
    info.bitDepth = bits.readInt(5) + 1;
    info.length = static_cast<std::int64_t>(bits.read(36));
    if (const Status playable = checkAudioFormat(info.sampleRate, info.channels); !playable)
        return playable.error();
    return info;
}

}  // namespace koolkey::flac
