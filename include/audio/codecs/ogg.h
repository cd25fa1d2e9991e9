#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "audio/codecs/byte_window.h"

namespace koolkey {

struct OggPage {
    static constexpr std::size_t kHeaderSize = 27;
    static constexpr std::size_t kChecksumOffset = 22;
    static constexpr std::int64_t kNoGranule = -1;

    std::uint64_t offset = 0;
    std::size_t size = 0;
    bool continues = false;  // Its first packet began on an earlier page.
    bool first = false;
    bool last = false;
    // It counts the frames up to the page's last complete packet. Cutting can leave it negative.
    std::int64_t granule = kNoGranule;
    std::uint32_t serial = 0;
    std::uint32_t sequence = 0;
    int wholePackets = 0;  // These packets both begin and end on the page.

    std::uint64_t end() const { return offset + size; }
};

// Returns the size that a page's header and segment table give it.
std::size_t oggPageSize(std::string_view start);
// Computes a whole page's checksum, taking its checksum field as zero.
std::uint32_t oggChecksum(std::string_view page);
// Finds the first intact page that starts in [from, before), unless very many broken ones come first.
std::optional<OggPage> findOggPage(ByteWindow& bytes, std::uint64_t from, std::uint64_t before);

// Finds where each link of a chained Ogg file starts: 0, and up to `most` more. They may share a serial
// number, so only a walk over all the pages' headers tells.
std::vector<std::uint64_t> findOggLinks(ByteWindow& bytes, std::size_t most);

// The packets of one logical stream, a page at a time.
class OggReader {
public:
    OggReader(ByteWindow bytes, std::uint32_t serial) : bytes_(std::move(bytes)), serial_(serial) {}

    bool nextPage();
    const OggPage& page() const { return page_; }
    // Returns the packets that end on the page, except one that began on a page that was not read.
    const std::vector<std::string>& packets() const { return packets_; }
    bool lostPagesBefore() const { return lostPages_; }
    // Lost pages leave bytes behind if they were damaged, and none if they were cut out.
    bool skippedBytesBefore() const { return skippedBytes_; }

    // The next page will be the first from this offset on.
    void moveTo(std::uint64_t offset);
    // Finds the last page from `from` on that holds a whole packet and ends by `granule`, or returns `from`.
    std::uint64_t bisect(std::uint64_t from, std::int64_t granule);
    // The result is negative if no page has a granule position.
    std::int64_t lastGranule();

    // Tells whether a broken page follows the last page that was read.
    bool endsInBrokenPage();

private:
    std::optional<OggPage> findOwnPage(std::uint64_t from, std::uint64_t before);
    void splitPackets(bool joins);

    ByteWindow bytes_;
    std::uint32_t serial_;
    std::uint64_t next_ = 0;
    OggPage page_;
    bool inSequence_ = false;
    bool lostPages_ = false;
    bool skippedBytes_ = false;
    std::vector<std::string> packets_;
    std::string unfinished_;
};

}  // namespace koolkey
