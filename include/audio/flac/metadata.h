#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "audio/codecs/byte_window.h"
#include "base/result.h"

// The FLAC decoder's names follow RFC 9639.
namespace koolkey::flac {

constexpr std::string_view kStreamMark = "fLaC";

enum class BlockType : std::uint8_t { StreamInfo = 0, VorbisComment = 4, Picture = 6 };

struct MetadataBlock {
    BlockType type = BlockType::StreamInfo;
    std::uint64_t offset = 0;  // The block's content starts here.
    std::size_t size = 0;

    std::uint64_t end() const { return offset + size; }
};

struct StreamInfo {
    int leastBlockSize = 0;
    int mostBlockSize = 0;
    int sampleRate = 0;
    int channels = 0;
    int bitDepth = 0;
    std::int64_t length = 0;  // It is 0 if the encoder did not know it.
};

// `bytes` start with the stream's mark. The list ends before a block that does not fit in the file.
std::vector<MetadataBlock> listMetadata(ByteWindow& bytes);

Result<StreamInfo> readStreamInfo(ByteWindow& bytes, const std::vector<MetadataBlock>& blocks);

}  // namespace koolkey::flac
