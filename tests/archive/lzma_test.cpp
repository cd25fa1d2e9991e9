#include "archive/lzma.h"

#include "archive/crc32.h"
#include "base/fields.h"
#include "base/files.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string lzmaSample(const std::string& name) {
    return readAll(sourcePath("tests/samples/lzma/" + name + ".lzma"));
}

std::string withStatedSize(std::string stream, std::uint64_t size) {
    return stream.replace(5, 8, FieldWriter().number(size).take());
}

std::string lzmaRefusal(std::string_view stream, std::size_t limit = kMegabyte) {
    const Result<std::string> unpacked = unpackLzma(stream, limit);
    return unpacked ? "" : unpacked.error().message.english();
}

}  // namespace

TEST("lzma: what liblzma packed comes out whole, with a size or an end marker") {
    for (const char* name : {"sized", "end-marker", "wide-context"}) {
        const Result<std::string> unpacked = unpackLzma(lzmaSample(name), kMegabyte);
        REQUIRE(unpacked && unpacked->size() > 20'000);
        // Each sample ends in the CRC of the rest.
        const std::string_view rest(unpacked->data(), unpacked->size() - 4);
        CHECK_EQ(zipCrc32(rest), numberAt<std::uint32_t>(rest.data() + rest.size()));
    }
}

TEST("lzma: the limit holds to the byte, and a stated size is refused by the header alone") {
    const std::size_t size = unpackLzma(lzmaSample("sized"), kMegabyte)->size();
    for (const char* name : {"sized", "end-marker"}) {
        CHECK_EQ(lzmaRefusal(lzmaSample(name), size), "");
        CHECK_CONTAINS(lzmaRefusal(lzmaSample(name), size - 1), "limit");
    }
    CHECK_CONTAINS(lzmaRefusal(withStatedSize(lzmaSample("sized"), 1ULL << 40).substr(0, 13)),
                   "limit of 1 MB");
}

TEST("lzma: a stream that is cut short, ends early or reaches before its start is damaged") {
    const std::string stream = lzmaSample("end-marker");
    for (const std::size_t kept :
         {std::size_t{0}, std::size_t{12}, std::size_t{13}, stream.size() / 2, stream.size() - 2})
        CHECK_CONTAINS(lzmaRefusal(stream.substr(0, kept)), "damaged");
    CHECK_CONTAINS(lzmaRefusal(withStatedSize(stream, 30'000)), "damaged");
    CHECK_CONTAINS(lzmaRefusal('\xE1' + stream.substr(1)), "damaged");
    CHECK_CONTAINS(lzmaRefusal(stream.substr(0, 14) + std::string(100, '\xC0')), "damaged");
}
