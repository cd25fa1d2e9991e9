#include "base/hash.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace koolkey {
bool parseDigest(std::string_view text, std::span<std::uint8_t> bytes) {
    if (text.size() != bytes.size() * 2) return false;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* digits = text.data() + 2 * i;
        if (std::from_chars(digits, digits + 2, bytes[i], 16).ptr != digits + 2) return false;
    }
    return true;
}

std::string formatHex(std::uint64_t value) {
    auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(value);
    std::ranges::reverse(bytes);
    return digestText(bytes);
}

std::string digestText(std::span<const std::uint8_t> bytes) {
    std::string text;
    text.reserve(bytes.size() * 2);
    for (const std::uint8_t byte : bytes) {
        text += "0123456789abcdef"[byte >> 4];
        text += "0123456789abcdef"[byte & 0xF];
    }
    return text;
}

}  // namespace koolkey
