#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "audio/tags/song_tags.h"

namespace koolkey {

// Returns one line of valid UTF-8, of at most kLongestTagText bytes.
std::string tidyTagText(std::string_view text);
// For text of no stated encoding, or stated to be Latin-1: UTF-8 if it is that, else Windows-1252. Empty if
// it seems to be in another code page, since the file's name is then the better guess.
std::string decodeLegacyTagText(std::string_view bytes);

// Collects the values of a file's tags. The first value for each field wins.
class TagGatherer {
public:
    enum class Field { Title, Artist, AlbumArtist };

    void offer(Field field, std::string_view text);
    // `kind` is as ID3 and FLAC number them. The front cover goes before other pictures.
    void offerPicture(std::uint32_t kind, std::string_view bytes);
    SongTags take();

private:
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
