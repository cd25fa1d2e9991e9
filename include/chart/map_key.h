#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <functional>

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

// Returns "Artist - Title (Creator)", which identifies a set among the favourites and offsets.
std::string setKeyOf(std::string_view artist, std::string_view title, std::string_view creator);

}  // namespace koolkey

template <>
struct std::hash<koolkey::MapKey> {
    std::size_t operator()(koolkey::MapKey key) const noexcept { return key.value; }
};
