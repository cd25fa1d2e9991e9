#include "chart/map_key.h"

#include <charconv>

#include "base/hash.h"
#include "base/text.h"

namespace koolkey {

MapKey mapKeyOf(std::string_view fileBytes) {
    const Result<std::string> text = decodeText(std::string(fileBytes));
    Hash hash;
    for (std::string_view rest = text ? std::string_view(*text) : fileBytes; !rest.empty();) {
        const std::string_view line = trim(takeLine(rest));
        if (!line.empty()) hash.add(line).add("\n");
    }
    return {hash.value()};
}

std::string mapKeyText(MapKey key) {
    return formatHex(key.value);
}

std::optional<MapKey> parseMapKey(std::string_view text) {
    MapKey key;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, key.value, 16);
    if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
    return key;
}

std::string setKeyOf(std::string_view artist, std::string_view title, std::string_view creator) {
    const std::string key =
        std::string(artist) + " - " + std::string(title) + " (" + std::string(creator) + ')';
    return std::string(trim(key));
}

std::string withMusicMark(const std::string& setKey, std::uint64_t music) {
    return music == 0 ? setKey : setKey + " #" + formatHex(music).substr(0, 12);
}

std::string withoutMusicMark(const std::string& setKey) {
    return setKey.substr(0, setKey.rfind(')') + 1);
}

}  // namespace koolkey
