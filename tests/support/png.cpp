#include "support/system.h"

namespace koolkey::test {
namespace {

std::string bigEndian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string pngChunk(const std::string& typeAndData) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : typeAndData) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
    }
    return bigEndian(typeAndData.size() - 4) + typeAndData + bigEndian(~crc);
}

}  // namespace

// Each row is one stored deflate block.
std::string pngOf(const Image& image) {
    std::string stream = "\x78\x01";
    std::uint32_t sum = 1;
    std::uint32_t sumOfSums = 0;
    for (int y = 0; y < image.height(); ++y) {
        std::string row(1, '\0');
        for (int x = 0; x < image.width(); ++x)
            row += bigEndian(image.row(y)[x] << 8 | image.row(y)[x] >> 24);
        const std::size_t length = row.size();
        stream +=
            {static_cast<char>(y + 1 == image.height()), static_cast<char>(length),
             static_cast<char>(length >> 8), static_cast<char>(~length), static_cast<char>(~length >> 8)};
        stream += row;
        for (const char byte : row) {
            sum = (sum + static_cast<unsigned char>(byte)) % 65521;
            sumOfSums = (sumOfSums + sum) % 65521;
        }
    }
    const std::string header =
        bigEndian(image.width()) + bigEndian(image.height()) + std::string("\x08\x06\0\0\0", 5);
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR" + header) +
           pngChunk("IDAT" + stream + bigEndian(sumOfSums << 16 | sum)) + pngChunk("IEND");
}

}  // namespace koolkey::test
