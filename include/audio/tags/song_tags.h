#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <cstdint>
#include <optional>
#include "base/code_page.h"
#include "base/files.h"

namespace koolkey {

constexpr std::size_t kLongestTagText = 200;  // In bytes.
// A larger tag or comment block is read only up to this size.
constexpr std::size_t kLargestTag = 16 * kMegabyte;

// A music file's metadata. Each text is one line of valid UTF-8, and empty if the file has none.
struct SongTags {
    std::string title;
    std::string artist;
    std::string cover;  // The bytes of a JPEG or PNG file.
    std::string_view coverExtension;
    std::string_view musicExtension;  // It suits the content, such as ".ogg".
    bool isForeign = false;           // Only the system may decode it.
    std::optional<double> lengthMs;   // Vorbis, FLAC and WAV do not give it here.
    // It is a hash of the sound's size and of a few pieces of it, and stays the same when the tags are
    // edited. Stored maps name their music by it, so it must never change.
    std::uint64_t soundMark = 0;
};

// Reads ID3v2, Vorbis comments, FLAC's blocks, WAV's chunks, MP4's items, WMA's names and ID3v1. Damaged
// parts are skipped. Text without a Unicode encoding is in the system's code page, and is left out if
// `decode` is empty.
SongTags readSongTags(std::shared_ptr<ByteSource> file, const DecodeCodePage& decode);

// Fills in a title or artist that the tags lack, from a name such as "01 - Artist - Title".
void completeFromName(SongTags& tags, std::string_view fileStem);
// Fills in what is still missing. The words go into maps, so they are the same in every language.
void completeWithStandIns(SongTags& tags);

}  // namespace koolkey
