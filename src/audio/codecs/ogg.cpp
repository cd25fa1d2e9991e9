#include "audio/codecs/ogg.h"

#include <algorithm>
#include <array>

#include "audio/codecs/tags.h"
#include "base/fields.h"

namespace koolkey {
namespace {

constexpr std::string_view kOggCapture("OggS\0", 5);
constexpr std::size_t kOggFlagsOffset = 5;
constexpr std::uint32_t kOggFirstFlag = 2;
constexpr std::size_t kOggSegmentCountOffset = 26;
constexpr std::size_t kFullOggSegment = 255;
// Only cover art comes near this, and it is not read.
constexpr std::size_t kLongestOggPacket = kMegabyte;
constexpr std::uint64_t kOggTailStep = 16 * 1024;
// Each broken page costs a checksum of up to 64 KB, and a hostile file can hold one every few bytes.
constexpr int kMostBrokenOggPages = 16;
// The limit is centuries of sound, and far from overflowing.
constexpr std::int64_t kHighestOggGranule = std::int64_t{1} << 56;

// Table k is a byte's effect on the checksum after k more bytes, so that four can be taken at once.
constexpr auto kOggCrcTables = [] {
    std::array<std::array<std::uint32_t, 256>, 4> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte << 24;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31 ? 0x04C11DB7 : 0);
            table[byte] = crc;
        }
    }
    return tables;
}();

std::uint32_t extendOggCrc(std::uint32_t crc, std::string_view text) {
    const auto& tables = kOggCrcTables;
    const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
    std::size_t left = text.size();
    for (; left >= 4; left -= 4, bytes += 4) {
        crc = tables[3][crc >> 24 ^ bytes[0]] ^ tables[2][(crc >> 16 & 255) ^ bytes[1]] ^
              tables[1][(crc >> 8 & 255) ^ bytes[2]] ^ tables[0][(crc & 255) ^ bytes[3]];
    }
    for (; left > 0; --left) crc = crc << 8 ^ tables[0][crc >> 24 ^ *bytes++];
    return crc;
}

std::string_view oggSegmentTable(std::string_view page) {
    return page.substr(std::min(OggPage::kHeaderSize, page.size()), byteAt(page, kOggSegmentCountOffset));
}

std::optional<OggPage> readOggPage(ByteWindow& window, std::uint64_t offset) {
    const std::size_t size = oggPageSize(window.at(offset, OggPage::kHeaderSize + kFullOggSegment));
    const std::string_view bytes = window.at(offset, size);
    if (bytes.size() < size || oggChecksum(bytes) != littleEndianAt(bytes, OggPage::kChecksumOffset, 4)) {
        return std::nullopt;
    }
    const std::uint32_t flags = byteAt(bytes, kOggFlagsOffset);
    const auto granule = numberAt<std::int64_t>(&bytes[6]);
    const auto ends =
        std::ranges::count_if(oggSegmentTable(bytes), [](char length) { return length != '\xFF'; });
    return OggPage{.offset = offset,
                   .size = size,
                   .continues = (flags & 1) != 0,
                   .first = (flags & kOggFirstFlag) != 0,
                   .last = (flags & 4) != 0,
                   .granule = std::clamp(granule, -kHighestOggGranule, kHighestOggGranule),
                   .serial = littleEndianAt(bytes, 14, 4),
                   .sequence = littleEndianAt(bytes, 18, 4),
                   .wholePackets = std::max(static_cast<int>(ends) - static_cast<int>(flags & 1), 0)};
}

}  // namespace

std::size_t oggPageSize(std::string_view start) {
    std::size_t size = OggPage::kHeaderSize + byteAt(start, kOggSegmentCountOffset);
    for (const char length : oggSegmentTable(start)) size += static_cast<unsigned char>(length);
    return size;
}

std::uint32_t oggChecksum(std::string_view page) {
    const std::uint32_t before = extendOggCrc(0, page.substr(0, OggPage::kChecksumOffset));
    return extendOggCrc(extendOggCrc(before, {"\0\0\0\0", 4}), page.substr(OggPage::kChecksumOffset + 4));
}

std::optional<OggPage> findOggPage(ByteWindow& bytes, std::uint64_t from, std::uint64_t before) {
    for (int broken = 0; broken <= kMostBrokenOggPages; ++broken, ++from) {
        from = bytes.find(kOggCapture, from, before);
        if (from == before) break;
        if (auto page = readOggPage(bytes, from)) return page;
    }
    return std::nullopt;
}

std::vector<std::uint64_t> findOggLinks(ByteWindow& bytes, std::size_t most) {
    std::vector<std::uint64_t> links{0};
    // Streams that run side by side have their first pages in a row.
    bool amongFirstPages = true;
    for (std::uint64_t offset = 0, previous = 0; offset != bytes.size() && links.size() <= most;) {
        const std::string_view header = bytes.at(offset, OggPage::kHeaderSize + kFullOggSegment);
        std::size_t size = oggPageSize(header);
        if (header.starts_with(kOggCapture) && !(byteAt(header, kOggFlagsOffset) & kOggFirstFlag)) {
            amongFirstPages = false;
        } else {
            // A page that was cut short states a size that reaches into what follows it.
            const std::uint64_t from = header.starts_with(kOggCapture) ? offset : previous + 1;
            const auto page = findOggPage(bytes, from, bytes.size());
            if (!page) break;
            // A stream of one page holds no sound. Windows' Vorbis codec leaves such a one in WAV files.
            if (page->first && !page->last && !amongFirstPages) links.push_back(page->offset);
            amongFirstPages = page->first;
            offset = page->offset;
            size = page->size;
        }
        previous = offset;
        offset += size;
    }
    return links;
}

std::optional<OggPage> OggReader::findOwnPage(std::uint64_t from, std::uint64_t before) {
    auto page = findOggPage(bytes_, from, before);
    while (page && page->serial != serial_) page = findOggPage(bytes_, page->end(), before);
    return page;
}

bool OggReader::nextPage() {
    if (inSequence_ && page_.last) return false;
    const auto page = findOwnPage(next_, bytes_.size());
    if (!page) return false;
    lostPages_ = inSequence_ && page->sequence != page_.sequence + 1;
    skippedBytes_ = page->offset != next_;
    const bool joins = inSequence_ && !lostPages_ && page->continues && !unfinished_.empty();
    page_ = *page;
    next_ = page->end();
    inSequence_ = true;
    splitPackets(joins);
    return true;
}

void OggReader::splitPackets(bool joins) {
    const std::string_view bytes = bytes_.at(page_.offset, page_.size);
    const std::string_view table = oggSegmentTable(bytes);
    std::string_view body = bytes.substr(std::min(OggPage::kHeaderSize + table.size(), bytes.size()));
    packets_.clear();
    if (!joins) unfinished_.clear();
    bool orphan = page_.continues && !joins;
    for (const char length : table) {
        const std::string_view segment = body.substr(0, static_cast<unsigned char>(length));
        body.remove_prefix(segment.size());
        if (!orphan && unfinished_.size() < kLongestOggPacket) unfinished_ += segment;
        if (segment.size() == kFullOggSegment) continue;
        if (!orphan) packets_.push_back(unfinished_);
        unfinished_.clear();
        orphan = false;
    }
}

void OggReader::moveTo(std::uint64_t offset) {
    next_ = offset;
    inSequence_ = false;
    packets_.clear();
}

std::uint64_t OggReader::bisect(std::uint64_t from, std::int64_t granule) {
    std::uint64_t best = from;
    for (std::uint64_t before = bytes_.size(); from < before;) {
        const std::uint64_t middle = from + (before - from) / 2;
        auto page = findOwnPage(middle, before);
        while (page && (page->granule < 0 || page->wholePackets == 0))
            page = findOwnPage(page->end(), before);
        // The last page's granule marks where the sound is trimmed, not where its packets end.
        if (page && !page->last && page->granule <= granule) {
            best = page->offset;
            from = page->end();
        } else {
            before = middle;
        }
    }
    return best;
}

std::int64_t OggReader::lastGranule() {
    std::int64_t granule = -1;
    for (std::uint64_t before = bytes_.size(); before > 0 && granule < 0;) {
        const std::uint64_t from = before - std::min(before, kOggTailStep);
        for (auto page = findOwnPage(from, before); page; page = findOwnPage(page->end(), before)) {
            if (page->granule >= 0) granule = page->granule;
        }
        before = from;
    }
    return granule;
}

bool OggReader::endsInBrokenPage() {
    return !page_.last && skipTags(bytes_, next_) != bytes_.size() && !findOggPage(bytes_, next_, next_ + 1);
}

}  // namespace koolkey
