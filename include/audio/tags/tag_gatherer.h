#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "audio/tags/song_tags.h"

namespace koolkey {

// Returns one line of valid UTF-8, of at most kLongestTagText bytes.
std::string tidyTagText(std::string_view text);

// Collects the values of a file's tags. The first value for each field wins.
class TagGatherer {
public:
    enum class Field { Title, Artist, AlbumArtist };

    explicit TagGatherer(DecodeCodePage decode) : decode_(std::move(decode)) {}

    // Decodes text of no stated encoding, or stated to be Latin-1: taggers wrote their system's code page
    // there.
    std::string fromSystemCodePage(std::string_view bytes) const;

    void offer(Field field, std::string_view text);
    // `kind` is as ID3 and FLAC number them. The front cover goes before other pictures.
    void offerPicture(std::uint32_t kind, std::string_view bytes);
    SongTags take();

private:
    DecodeCodePage decode_;
    SongTags tags_;
    std::string albumArtist_;
    bool hasFrontCover_ = false;
};

constexpr std::size_t kId3HeaderSize = 10;
// The size includes the header, but no footer.
std::size_t id3v2TagSize(std::string_view header);

// Each takes a whole tag or block, or as much of it as there is.
void readId3v2(std::string_view tag, TagGatherer& tags);
void readId3v1(std::string_view tag, TagGatherer& tags);
void readVorbisComments(std::string_view block, TagGatherer& tags);
void readFlacPicture(std::string_view block, TagGatherer& tags);

}  // namespace koolkey
