#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace koolkey {

// 64-bit FNV-1a. Stored files and their names depend on it, so it must never change.
class Hash {
public:
    Hash& add(std::string_view bytes) {
        for (const char byte : bytes) addByte(static_cast<std::uint8_t>(byte));
        return *this;
    }
    Hash& add(std::uint64_t number) {
        for (int shift = 0; shift < 64; shift += 8) addByte(static_cast<std::uint8_t>(number >> shift));
        return *this;
    }

    std::uint64_t value() const { return value_; }

private:
    void addByte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3; }

    std::uint64_t value_ = 0xCBF29CE484222325;
};

// Sixteen digits, in lower case.
std::string formatHex(std::uint64_t value);

// False unless the text is two hexadecimal digits for each byte.
bool parseDigest(std::string_view text, std::span<std::uint8_t> bytes);
// In lower case.
std::string digestText(std::span<const std::uint8_t> bytes);

}  // namespace koolkey
