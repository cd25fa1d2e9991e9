#include "archive/zip.h"

#include <algorithm>

#include "archive/crc32.h"
#include "base/fields.h"
#include "base/text.h"

// The layouts follow PKWARE's APPNOTE, section 4.3.
namespace koolkey {
namespace {

constexpr std::string_view kLocalHeaderMark = "PK\3\4";
constexpr std::string_view kDirectoryEntryMark = "PK\1\2";
constexpr std::string_view kEndMark = "PK\5\6";
constexpr std::string_view kEnd64Mark = "PK\6\6";
constexpr std::string_view kLocator64Mark = "PK\6\7";
constexpr std::size_t kLocalHeaderSize = 30;
constexpr std::size_t kEndSize = 22;
constexpr std::size_t kEnd64Size = 56;
constexpr std::size_t kLocator64Size = 20;
constexpr std::size_t kLongestZipComment = 0xFFFF;
constexpr std::uint64_t kLargestZipDirectory = 32 * kMegabyte;
constexpr std::size_t kStoredPiece = std::size_t{256} << 10;

constexpr std::uint8_t kUnixHost = 3;
constexpr std::uint8_t kMacOsHost = 19;
constexpr std::uint16_t kEncryptedFlag = 1;
constexpr std::uint16_t kUtf8Flag = 1 << 11;
constexpr std::uint16_t kStoredMethod = 0;
constexpr std::uint16_t kDeflateMethod = 8;
constexpr std::uint16_t kZip64Field = 1;
constexpr std::uint16_t kUnicodePathField = 0x7075;
constexpr std::uint64_t kSeeZip64Field = 0xFFFFFFFF;

struct ZipDirectory {
    std::uint64_t entries = 0;
    std::uint64_t size = 0;
    std::uint64_t offset = 0;
};

Error damagedArchive() {
    return {msg("archive.damaged")};
}

Result<ZipDirectory> findDirectory64(ByteSource& archive, FieldReader locator) {
    locator.raw(8);
    const std::string record = readPart(archive, locator.number<std::uint64_t>(), kEnd64Size);
    if (record.size() < kEnd64Size || !record.starts_with(kEnd64Mark)) return damagedArchive();
    FieldReader end(std::string_view(record).substr(32));
    return ZipDirectory{end.number<std::uint64_t>(), end.number<std::uint64_t>(),
                        end.number<std::uint64_t>()};
}

Result<ZipDirectory> findDirectory(ByteSource& archive) {
    if (archive.size() == 0) return Error{msg("file.empty")};
    const std::size_t tailSize =
        std::min<std::uint64_t>(archive.size(), kLocator64Size + kEndSize + kLongestZipComment);
    const std::string bytes = readPart(archive, archive.size() - tailSize, tailSize);
    const std::string_view tail = bytes;
    const std::size_t at =
        tail.size() < kEndSize ? std::string_view::npos : tail.rfind(kEndMark, tail.size() - kEndSize);
    if (at == std::string_view::npos) {
        const bool startsAsZip = readPart(archive, 0, kLocalHeaderMark.size()) == kLocalHeaderMark;
        return startsAsZip ? damagedArchive() : Error{msg("archive.not_zip")};
    }
    if (at >= kLocator64Size && tail.substr(at - kLocator64Size).starts_with(kLocator64Mark)) {
        return findDirectory64(archive, FieldReader(tail.substr(at - kLocator64Size)));
    }
    FieldReader end(tail.substr(at + 10));
    return ZipDirectory{end.number<std::uint16_t>(), end.number<std::uint32_t>(),
                        end.number<std::uint32_t>()};
}

void readLargeSizes(FieldReader field, ZipEntry& entry) {
    for (std::uint64_t* value : {&entry.size, &entry.packedSize, &entry.headerOffset}) {
        if (*value == kSeeZip64Field) *value = field.number<std::uint64_t>();
    }
}

// APPNOTE 4.6.9. The checksum is the plain name's, and fails if an older program has renamed the entry.
void readUnicodePath(std::string_view field, ZipEntry& entry) {
    constexpr std::size_t kNameOffset = 5;
    if (entry.markedUtf8 || field.size() < kNameOffset || field[0] != 1) return;
    if (numberAt<std::uint32_t>(&field[1]) != zipCrc32(entry.name)) return;
    // Without a name, it says that the plain one is UTF-8.
    if (field.size() > kNameOffset) entry.name = field.substr(kNameOffset);
    entry.markedUtf8 = true;
}

void readExtraFields(FieldReader extra, ZipEntry& entry) {
    while (!extra.atEnd()) {
        const auto kind = extra.number<std::uint16_t>();
        const std::string_view field = extra.raw(extra.number<std::uint16_t>());
        if (kind == kZip64Field) readLargeSizes(FieldReader(field), entry);
        if (kind == kUnicodePathField) readUnicodePath(field, entry);
    }
}

Result<ZipEntry> readDirectoryEntry(FieldReader& directory) {
    directory.require(directory.raw(kDirectoryEntryMark.size()) == kDirectoryEntryMark);
    directory.raw(1);  // Version.
    const auto host = directory.number<std::uint8_t>();
    directory.raw(2);  // Version needed.
    const auto flags = directory.number<std::uint16_t>();
    const auto method = directory.number<std::uint16_t>();
    directory.raw(4);  // Time.
    ZipEntry entry{.markedUtf8 = (flags & kUtf8Flag) != 0,
                   .madeOnUnix = host == kUnixHost || host == kMacOsHost,
                   .deflated = method == kDeflateMethod};
    entry.crc = directory.number<std::uint32_t>();
    entry.packedSize = directory.number<std::uint32_t>();
    entry.size = directory.number<std::uint32_t>();
    const auto nameSize = directory.number<std::uint16_t>();
    const auto extraSize = directory.number<std::uint16_t>();
    const auto commentSize = directory.number<std::uint16_t>();
    directory.raw(8);  // Disk and attributes: a link is unpacked as an ordinary file.
    entry.headerOffset = directory.number<std::uint32_t>();
    entry.name = directory.raw(nameSize);
    readExtraFields(FieldReader(directory.raw(extraSize)), entry);
    directory.raw(commentSize);

    if (directory.failed()) return damagedArchive();
    if ((flags & kEncryptedFlag) != 0) return Error{msg("archive.locked")};
    if (method != kStoredMethod && method != kDeflateMethod) {
        return Error{msg("archive.other_method", method)};
    }
    return entry;
}

Status copyStored(PackedBytes packed, const ByteSink& sink) {
    for (std::uint64_t done = 0; done < packed.size; done += kStoredPiece) {
        const std::size_t wanted = std::min<std::uint64_t>(packed.size - done, kStoredPiece);
        const std::string piece = readPart(packed.source, packed.offset + done, wanted);
        if (piece.size() < wanted) return damagedArchive();
        if (Status taken = sink(piece); !taken) return taken;
    }
    return {};
}

}  // namespace

Result<std::vector<ZipEntry>> listZip(ByteSource& archive) {
    const Result<ZipDirectory> place = findDirectory(archive);
    if (!place) return place.error();
    const Error tooMany{msg("archive.too_many_files", formatGrouped(kMostZipEntries))};
    if (place->entries > kMostZipEntries) return tooMany;
    if (place->size > std::min(archive.size(), kLargestZipDirectory)) return damagedArchive();

    const std::string bytes = readPart(archive, place->offset, place->size);
    std::vector<ZipEntry> entries;
    std::uint64_t unpackedLeft = kMostUnpackedBytes;
    std::uint64_t packedLeft = archive.size();
    // The stated count is not trusted: old programs let it wrap round.
    for (FieldReader directory(bytes); !directory.atEnd();) {
        Result<ZipEntry> entry = readDirectoryEntry(directory);
        if (!entry) return entry.error();
        if (entries.size() == kMostZipEntries) return tooMany;
        if (entry->size > unpackedLeft) return Error{msg("archive.unpacks_too_large")};
        // Entries that share their bytes would let a small file keep us busy for long.
        if (entry->packedSize > packedLeft) return damagedArchive();
        unpackedLeft -= entry->size;
        packedLeft -= entry->packedSize;
        entries.push_back(std::move(*entry));
    }
    if (entries.size() != place->entries) return damagedArchive();
    return entries;
}

Status unpackZipEntry(ByteSource& archive, const ZipEntry& entry, const ByteSink& sink) {
    const std::string header = readPart(archive, entry.headerOffset, kLocalHeaderSize);
    if (header.size() < kLocalHeaderSize || !header.starts_with(kLocalHeaderMark)) return damagedArchive();
    if (!entry.deflated && entry.size != entry.packedSize) return damagedArchive();
    const std::size_t nameAndExtra =
        numberAt<std::uint16_t>(&header[26]) + numberAt<std::uint16_t>(&header[28]);
    const PackedBytes packed{archive, entry.headerOffset + kLocalHeaderSize + nameAndExtra, entry.packedSize};

    std::uint32_t crc = 0;
    const ByteSink checkingSink = [&](std::string_view piece) {
        crc = zipCrc32(piece, crc);
        return sink(piece);
    };
    // Some programs mark an empty file as deflated, and store no stream for it.
    const bool hasStream = entry.deflated && (entry.size > 0 || entry.packedSize > 0);
    Status unpacked =
        hasStream ? inflate(packed, entry.size, checkingSink) : copyStored(packed, checkingSink);
    if (unpacked && crc != entry.crc) return Error{msg("archive.wrong_checksum")};
    return unpacked;
}

}  // namespace koolkey
