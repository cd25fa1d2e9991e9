#include <algorithm>

#include "audio/codecs/byte_window.h"
#include "audio/tags/tag_gatherer.h"
#include "base/fields.h"
#include "base/text.h"

namespace koolkey {
namespace {

// Passes over line breaks, padding and whatever else is no digit.
std::string decodeBase64(std::string_view text) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    int count = 0;
    for (const char letter : text) {
        const std::size_t digit = kDigits.find(letter);
        if (digit == std::string_view::npos) continue;
        bits = bits << 6 | digit;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

}  // namespace

void readVorbisComments(std::string_view block, TagGatherer& tags) {
    constexpr std::uint32_t kMostComments = 10'000;
    FieldReader fields(block);
    fields.text();  // The encoder's name.
    std::string artists;
    for (auto left = std::min(fields.number<std::uint32_t>(), kMostComments); left > 0; --left) {
        const std::string_view comment = fields.text();
        const std::size_t equals = comment.find('=');
        if (equals == std::string_view::npos) continue;
        const std::string_view value = comment.substr(equals + 1);
        const auto is = [&](std::string_view name) {
            return equalsIgnoringCase(comment.substr(0, equals), name);
        };
        if (is("TITLE")) tags.offer(TagGatherer::Field::Title, value);
        if (is("ALBUMARTIST")) tags.offer(TagGatherer::Field::AlbumArtist, value);
        if (is("METADATA_BLOCK_PICTURE")) readFlacPicture(decodeBase64(value), tags);
        if (is("COVERART")) tags.offerPicture(0, decodeBase64(value));
        if (is("ARTIST") && artists.size() < kLongestTagText) {
            const std::string artist = tidyTagText(value);
            artists += (artists.empty() || artist.empty() ? "" : ", ") + artist;
        }
    }
    tags.offer(TagGatherer::Field::Artist, artists);
}

void readFlacPicture(std::string_view block, TagGatherer& tags) {
    FieldReader fields(block);
    const auto number = [&fields] { return bigEndianAt(fields.raw(4), 0, 4); };
    const std::uint32_t kind = number();
    fields.raw(number());  // Its format.
    fields.raw(number());  // Its description.
    fields.raw(16);        // Its size and colours.
    tags.offerPicture(kind, fields.raw(number()));
}

}  // namespace koolkey
