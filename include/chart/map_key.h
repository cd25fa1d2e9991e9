#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace koolkey {

// Names a map by its content, wherever the file lies. Zero is no map.
struct MapKey {
    std::uint64_t value = 0;

    friend auto operator<=>(MapKey, MapKey) = default;
};

// Takes the bytes of a .osu file. Its encoding, line ends, blank lines and spaces around lines do not count.
MapKey mapKeyOf(std::string_view fileBytes);

// Returns sixteen hexadecimal digits.
std::string mapKeyText(MapKey key);
std::optional<MapKey> parseMapKey(std::string_view text);

// Returns "Artist - Title (Creator)". The first two releases stored favourites and offsets under this alone.
std::string setKeyOf(std::string_view artist, std::string_view title, std::string_view creator);
// Adds " #0123456789ab" from the song's music, so that two songs with the same names differ. 0 adds nothing.
std::string withMusicMark(const std::string& setKey, std::uint64_t music);
std::string withoutMusicMark(const std::string& setKey);

}  // namespace koolkey

template <>
struct std::hash<koolkey::MapKey> {
    std::size_t operator()(koolkey::MapKey key) const noexcept { return key.value; }
};
