#include "audio/codecs/tags.h"

#include <algorithm>
#include <charconv>

namespace koolkey {
namespace {

constexpr std::size_t kId3v2EdgeSize = 10;  // A header and a footer both have this size.
constexpr std::size_t kId3v1Size = 128;
constexpr std::size_t kId3v1ExtensionSize = 227;
constexpr std::size_t kApeEdgeSize = 32;
constexpr std::uint32_t kApeHasHeader = 1U << 31;
constexpr std::uint32_t kApeIsHeader = 1U << 29;
constexpr std::string_view kApeMark = "APETAGEX";
constexpr std::string_view kLyricsStart = "LYRICSBEGIN";
constexpr std::string_view kLyrics1End = "LYRICSEND";
constexpr std::string_view kLyrics2End = "LYRICS200";
constexpr std::uint64_t kLongestLyrics = 1'000'100;
// A real file has only a few tags. Seeking for each of a million would take long.
constexpr int kMostTagsInARow = 64;

std::uint64_t id3v2Size(std::string_view edge) {
    constexpr std::uint32_t kHasFooter = 0x10;
    std::uint64_t size = 0;
    for (std::size_t i = 6; i < kId3v2EdgeSize; ++i) size = size << 7 | (byteAt(edge, i) & 0x7F);
    return size + kId3v2EdgeSize * (byteAt(edge, 5) & kHasFooter ? 2 : 1);
}

std::uint64_t apeSize(std::string_view edge) {
    return std::uint64_t{littleEndianAt(edge, 12, 4)} +
           (littleEndianAt(edge, 20, 4) & kApeHasHeader ? kApeEdgeSize : 0);
}

std::uint64_t lyricsSizeAt(ByteWindow& bytes, std::uint64_t offset) {
    const std::uint64_t reach = std::min(bytes.size(), offset + kLongestLyrics);
    // Find the next of the three marks.
    const std::uint64_t next = bytes.find("LYRICS", offset + kLyricsStart.size(), reach);
    const std::string_view mark = bytes.at(next, kLyrics1End.size());
    return mark == kLyrics1End || mark == kLyrics2End ? next + mark.size() - offset : 0;
}

// Returns 0 if there is no tag.
std::uint64_t sizeOfTagAt(ByteWindow& bytes, std::uint64_t offset) {
    const std::string_view head = bytes.at(offset, kApeEdgeSize);
    if (head.starts_with("ID3")) return id3v2Size(head);
    if (head.starts_with(kApeMark)) return littleEndianAt(head, 20, 4) & kApeIsHeader ? apeSize(head) : 0;
    if (head.starts_with(kLyricsStart)) return lyricsSizeAt(bytes, offset);
    if (!head.starts_with("TAG")) return 0;
    const bool extended = head.starts_with("TAG+") && bytes.at(offset + kId3v1ExtensionSize, 3) == "TAG";
    return extended ? kId3v1ExtensionSize : kId3v1Size;
}

std::uint64_t sizeOfTagBefore(ByteWindow& bytes, std::uint64_t end) {
    const auto tail = [&](std::uint64_t size) {
        return size <= end ? bytes.at(end - size, size) : std::string_view();
    };
    if (tail(kApeEdgeSize).starts_with(kApeMark)) return apeSize(tail(kApeEdgeSize));
    if (tail(kId3v2EdgeSize).starts_with("3DI")) return id3v2Size(tail(kId3v2EdgeSize));
    if (tail(kLyrics1End.size()) == kLyrics1End || tail(kLyrics2End.size()) == kLyrics2End) {
        const std::string_view before = tail(std::min(end, kLongestLyrics));
        const std::size_t start = before.rfind(kLyricsStart);
        return start == std::string_view::npos ? 0 : before.size() - start;
    }
    if (!tail(kId3v1Size).starts_with("TAG")) return 0;
    constexpr std::size_t kExtendedSize = kId3v1ExtensionSize + kId3v1Size;
    return tail(kExtendedSize).starts_with("TAG+") ? kExtendedSize : kId3v1Size;
}

}  // namespace

std::uint64_t skipTags(ByteWindow& bytes, std::uint64_t offset) {
    for (int i = 0; i < kMostTagsInARow; ++i) {
        const std::uint64_t size = sizeOfTagAt(bytes, offset);
        if (size == 0 || offset + size > bytes.size()) break;
        offset += size;
    }
    return offset;
}

std::uint64_t startOfLastTags(ByteWindow& bytes, std::uint64_t least) {
    std::uint64_t end = bytes.size();
    for (int i = 0; i < kMostTagsInARow; ++i) {
        const std::uint64_t size = sizeOfTagBefore(bytes, end);
        if (size == 0 || least + size > end) break;
        end -= size;
    }
    return end;
}

std::optional<int> findItunesDelay(ByteWindow& bytes, std::uint64_t before) {
    using namespace std::string_view_literals;
    constexpr std::size_t kReach = 64;
    constexpr std::size_t kFieldSize = 8;
    for (const std::string_view name : {"iTunSMPB"sv, "i\0T\0u\0n\0S\0M\0P\0B"sv}) {
        const std::uint64_t found = bytes.find(name, 0, before);
        if (found == before) continue;
        // Fields of eight hexadecimal digits follow, in the name's encoding. The second is the delay.
        std::string digits(bytes.at(found + name.size(), kReach));
        std::erase_if(digits, [](char letter) { return letter < '0' || letter > 'f'; });
        if (digits.size() < 2 * kFieldSize) continue;
        const char* field = digits.data() + kFieldSize;
        std::uint16_t delay = 0;
        const auto [end, error] = std::from_chars(field, field + kFieldSize, delay, 16);
        if (error == std::errc() && end == field + kFieldSize) return delay;
    }
    return std::nullopt;
}

}  // namespace koolkey
