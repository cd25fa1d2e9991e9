#include "archive/byte_stream.h"

#include "archive/crc32.h"

namespace koolkey {

ByteStream streamOfBytes(std::string bytes) {
    return [bytes = std::move(bytes)](const ByteSink& sink) { return sink(bytes); };
}

Result<StreamSum> sumOf(const ByteStream& stream, const ByteSink& sink) {
    StreamSum sum;
    const Status read = stream([&](std::string_view piece) {
        sum = {sum.size + piece.size(), zipCrc32(piece, sum.crc)};
        return sink ? sink(piece) : Status{};
    });
    if (!read) return read.error();
    return sum;
}

}  // namespace koolkey
