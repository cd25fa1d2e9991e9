#include "archive/zip_writer.h"

#include "archive/zip.h"
#include "base/fields.h"

// The layouts follow PKWARE's APPNOTE, section 4.3.
namespace koolkey {
namespace {

constexpr std::uint16_t kWrittenZipVersion = 20;

// What a file's own header and its entry in the directory share.
std::string sharedZipFields(const std::string& name, StreamSum sum) {
    constexpr std::uint16_t kNameIsUtf8 = 1 << 11;
    constexpr std::uint16_t kFirstOfJanuary1980 = 1 << 5 | 1;
    constexpr std::uint16_t kNone = 0;
    FieldWriter fields;
    fields.number(kWrittenZipVersion).number(kNameIsUtf8).number(kNone);  // No compression.
    fields.number(kNone).number(kFirstOfJanuary1980).number(sum.crc).count(sum.size).count(sum.size);
    return fields.number(static_cast<std::uint16_t>(name.size())).number(kNone).bytes();  // No extra fields.
}

}  // namespace

ByteStream zipStream(std::vector<NamedStream> files) {
    return [files = std::move(files)](const ByteSink& sink) -> Status {
        constexpr std::size_t kLongestName = 0xFFFF;
        constexpr std::size_t kUnusedEntryBytes = 10;  // Comment, disk and attributes.
        const Error tooLarge{msg("archive.too_large")};
        if (files.size() > kMostZipEntries) return tooLarge;
        FieldWriter directory;
        std::uint64_t offset = 0;
        for (const NamedStream& file : files) {
            const Result<StreamSum> sum = sumOf(file.bytes);
            if (!sum) return named(file.name, sum.error());
            if (offset + sum->size > kMostUnpackedBytes || file.name.size() > kLongestName) return tooLarge;
            const std::string shared = sharedZipFields(file.name, *sum);
            const std::string header = "PK\3\4" + shared + file.name;
            if (Status taken = sink(header); !taken) return taken;
            const Result<StreamSum> again = sumOf(file.bytes, sink);
            if (!again) return again.error();
            if (*again != *sum) return named(file.name, Error{msg("file.changed")});
            directory.raw("PK\1\2").number(kWrittenZipVersion).raw(shared);
            directory.raw(std::string(kUnusedEntryBytes, '\0')).count(offset).raw(file.name);
            offset += header.size() + sum->size;
        }
        const std::size_t directorySize = directory.bytes().size();
        const auto entries = static_cast<std::uint16_t>(files.size());
        directory.raw("PK\5\6").number(std::uint32_t{0}).number(entries).number(entries);
        return sink(directory.count(directorySize).count(offset).number(std::uint16_t{0}).bytes());
    };
}

}  // namespace koolkey
