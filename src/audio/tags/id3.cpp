#include <algorithm>
#include <optional>

#include "audio/codecs/byte_window.h"
#include "audio/tags/tag_gatherer.h"
#include "base/text.h"

// The layouts follow id3.org's documents for versions 2.2, 2.3 and 2.4.
namespace koolkey {
namespace {

constexpr std::uint32_t kId3Unsynchronised = 0x80;
constexpr std::uint32_t kId3Extended = 0x40;  // In version 2.2 it means an unknown compression.

enum class Id3Encoding : std::uint8_t { Latin1, Utf16, Utf16BigEndian, Utf8 };

constexpr std::pair<std::string_view, TagGatherer::Field> kId3TextFrames[] = {
    {"TIT2", TagGatherer::Field::Title},       {"TT2", TagGatherer::Field::Title},
    {"TPE1", TagGatherer::Field::Artist},      {"TP1", TagGatherer::Field::Artist},
    {"TPE2", TagGatherer::Field::AlbumArtist}, {"TP2", TagGatherer::Field::AlbumArtist}};

std::string_view id3BytesFrom(std::string_view bytes, std::size_t offset) {
    return bytes.substr(std::min(offset, bytes.size()));
}

std::size_t syncsafeAt(std::string_view bytes, std::size_t offset) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) value = value << 7 | (byteAt(bytes, offset + i) & 0x7F);
    return value;
}

// Takes out the zeros that keep a player from seeing the start of an MP3 frame in the tag.
std::string resynchronised(std::string_view bytes) {
    std::string plain;
    plain.reserve(bytes.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] != '\0' || i == 0 || bytes[i - 1] != '\xFF') plain += bytes[i];
    }
    return plain;
}

bool isWideId3(Id3Encoding encoding) {
    return encoding == Id3Encoding::Utf16 || encoding == Id3Encoding::Utf16BigEndian;
}

// Removes a string and its terminator from `rest`, and returns the string.
std::string_view takeId3String(std::string_view& rest, Id3Encoding encoding) {
    const std::size_t width = isWideId3(encoding) ? 2 : 1;
    std::size_t size = 0;
    while (size + width <= rest.size() && bigEndianAt(rest, size, width) != 0) size += width;
    const std::string_view text = rest.substr(0, size);
    rest = id3BytesFrom(rest, size + width);
    return text;
}

std::string decodeId3String(std::string_view bytes, Id3Encoding encoding, const TagGatherer& tags) {
    if (encoding == Id3Encoding::Utf8) return tidyTagText(bytes);
    if (!isWideId3(encoding)) return tags.fromSystemCodePage(bytes);
    std::string marked(bytes.substr(0, 8 * kLongestTagText));
    if (!marked.starts_with("\xFF\xFE") && !marked.starts_with("\xFE\xFF"))
        marked.insert(0, encoding == Id3Encoding::Utf16 ? "\xFF\xFE" : "\xFE\xFF");
    const Result<std::string> text = decodeText(std::move(marked));
    return text ? *text : "";
}

// Version 2.4 lists several artists as separate strings. Earlier versions ignore all but the first.
std::string joinedId3Strings(std::string_view rest, Id3Encoding encoding, int mostStrings,
                             const TagGatherer& tags) {
    std::string joined;
    for (int i = 0; i < mostStrings && !rest.empty(); ++i) {
        const std::string text = decodeId3String(takeId3String(rest, encoding), encoding, tags);
        joined += (joined.empty() || text.empty() ? "" : ", ") + text;
    }
    return joined;
}

void readId3Frame(std::string_view name, std::string_view body, std::uint32_t version, TagGatherer& tags) {
    constexpr int kMostListedNames = 8;
    const auto encoding = static_cast<Id3Encoding>(byteAt(body, 0));
    if (encoding > Id3Encoding::Utf8) return;
    std::string_view rest = id3BytesFrom(body, 1);
    for (const auto& [frame, field] : kId3TextFrames) {
        if (name == frame)
            tags.offer(field, joinedId3Strings(rest, encoding, version == 4 ? kMostListedNames : 1, tags));
    }
    if (name != "APIC" && name != "PIC") return;
    // The picture's format comes first, as a MIME type or in the three letters of version 2.2.
    if (name == "APIC" || rest.starts_with("image/")) {
        takeId3String(rest, Id3Encoding::Latin1);
    } else {
        rest = id3BytesFrom(rest, 3);
    }
    const std::uint32_t kind = byteAt(rest, 0);
    rest = id3BytesFrom(rest, 1);
    takeId3String(rest, encoding);  // Its description.
    tags.offerPicture(kind, rest);
}

// Returns nothing if the frame is compressed or encrypted.
std::optional<std::string> plainId3Body(std::string_view body, std::uint32_t version, std::uint32_t flags,
                                        bool unsynchronised) {
    if (version == 2) return std::string(body);
    if ((flags & (version == 3 ? 0xC0 : 0x0C)) != 0) return std::nullopt;
    const std::size_t groupSize = (flags & (version == 3 ? 0x20 : 0x40)) != 0 ? 1 : 0;
    if (version == 3) return std::string(id3BytesFrom(body, groupSize));
    const std::size_t lengthSize = (flags & 0x01) != 0 ? 4 : 0;
    body = id3BytesFrom(body, groupSize + lengthSize);
    return unsynchronised || (flags & 0x02) != 0 ? resynchronised(body) : std::string(body);
}

// Some versions of iTunes pad the three-letter names of version 2.2, and write them in later tags.
std::string_view unpaddedId3Name(std::string_view name) {
    return name.size() == 4 && (name[3] == '\0' || name[3] == ' ') ? name.substr(0, 3) : name;
}

bool isId3FrameName(std::string_view name) {
    return std::ranges::all_of(unpaddedId3Name(name), [](char letter) {
        return (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
    });
}

// Old versions of iTunes write the plain sizes of version 2.3 in tags of 2.4.
std::size_t sizeOfId3v24Frame(std::string_view frames) {
    const auto leadsOn = [frames](std::size_t size) {
        if (size > frames.size() - kId3HeaderSize) return false;
        const std::string_view next = frames.substr(kId3HeaderSize + size, kId3HeaderSize);
        return isId3FrameName(next.substr(0, 4)) || next.find_first_not_of('\0') == std::string_view::npos;
    };
    const std::size_t plain = bigEndianAt(frames, 4, 4);
    const std::size_t safe = syncsafeAt(frames, 4);
    return (plain & 0x80808080) != 0 || (!leadsOn(safe) && leadsOn(plain)) ? plain : safe;
}

}  // namespace

std::size_t id3v2TagSize(std::string_view header) {
    return kId3HeaderSize + syncsafeAt(header, 6);
}

void readId3v2(std::string_view tag, TagGatherer& tags) {
    constexpr int kMostFrames = 10'000;
    const std::uint32_t version = byteAt(tag, 3);
    const bool unsynchronised = (byteAt(tag, 5) & kId3Unsynchronised) != 0;
    const bool extended = (byteAt(tag, 5) & kId3Extended) != 0;
    if (!tag.starts_with("ID3") || version < 2 || version > 4 || (version == 2 && extended)) return;
    std::string_view frames = id3BytesFrom(tag, kId3HeaderSize).substr(0, syncsafeAt(tag, 6));
    std::string plain;
    if (unsynchronised && version < 4) frames = plain = resynchronised(frames);
    if (extended) {
        frames = id3BytesFrom(
            frames, version == 3 ? std::size_t{4} + bigEndianAt(frames, 0, 4) : syncsafeAt(frames, 0));
    }
    const std::size_t nameSize = version == 2 ? 3 : 4;
    const std::size_t headerSize = version == 2 ? 6 : kId3HeaderSize;
    for (int i = 0; i < kMostFrames && frames.size() >= headerSize && frames[0] != '\0'; ++i) {
        const std::size_t size =
            version == 4 ? sizeOfId3v24Frame(frames) : bigEndianAt(frames, nameSize, nameSize);
        if (size > frames.size() - headerSize) return;
        if (const auto body =
                plainId3Body(frames.substr(headerSize, size), version, byteAt(frames, 9), unsynchronised))
            readId3Frame(unpaddedId3Name(frames.substr(0, nameSize)), *body, version, tags);
        frames.remove_prefix(headerSize + size);
    }
}

void readId3v1(std::string_view tag, TagGatherer& tags) {
    constexpr std::size_t kFieldSize = 30;
    if (!tag.starts_with("TAG")) return;
    tags.offer(TagGatherer::Field::Title, tags.fromSystemCodePage(tag.substr(3, kFieldSize)));
    tags.offer(TagGatherer::Field::Artist,
               tags.fromSystemCodePage(id3BytesFrom(tag, 3 + kFieldSize).substr(0, kFieldSize)));
}

}  // namespace koolkey
