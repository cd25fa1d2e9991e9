#include "audio/tags/song_tags.h"

#include <algorithm>

#include "audio/codecs/formats.h"
#include "audio/codecs/mp4.h"
#include "audio/codecs/ogg.h"
#include "audio/codecs/tags.h"
#include "audio/flac/metadata.h"
#include "audio/tags/tag_gatherer.h"
#include "base/hash.h"
#include "base/text.h"
#include "foreign_length.h"

namespace koolkey {
namespace {

constexpr int kMostTagChunks = 1000;

// Hands out parts of a file until so much has been read that it can hold no ordinary tags.
class TagAllowance {
public:
    std::string_view read(ByteWindow& bytes, std::uint64_t offset, std::uint64_t size) {
        const std::string_view part = bytes.at(offset, std::min<std::uint64_t>({size, kLargestTag, left_}));
        left_ -= part.size();
        return part;
    }

private:
    std::size_t left_ = 4 * kLargestTag;
};

// Reads each ID3v2 tag that starts in [offset, end). A tagger may put its own before or after an older one.
void gatherId3v2Tags(ByteWindow& bytes, std::uint64_t offset, std::uint64_t end, TagAllowance& allowance,
                     TagGatherer& tags) {
    for (int i = 0; i < kMostTagChunks && offset < end; ++i) {
        offset = bytes.find("ID3", offset, end);
        if (offset >= end) return;
        const std::uint64_t size = id3v2TagSize(bytes.at(offset, kId3HeaderSize));
        const bool whole = size <= end - offset;
        if (whole) readId3v2(allowance.read(bytes, offset, size), tags);
        offset += whole ? size : 1;
    }
}

// Some taggers leave more padding than their tag's size covers, and another tag may follow that.
std::uint64_t endOfFirstTags(ByteWindow& bytes) {
    constexpr std::size_t kLongestStrayPadding = 16'384;
    std::uint64_t end = skipTags(bytes, 0);
    for (int i = 0; i < kMostTagChunks && end > 0; ++i) {
        const std::size_t padding = bytes.at(end, kLongestStrayPadding).find_first_not_of('\0');
        if (padding == std::string_view::npos) break;
        const std::uint64_t next = skipTags(bytes, end + padding);
        if (next == end + padding) break;
        end = next;
    }
    return end;
}

// Each gatherFrom function narrows `bytes` to the sound, as far as it can tell that from the tags.

void gatherFromFlac(ByteWindow& bytes, TagGatherer& tags) {
    TagAllowance allowance;
    const std::vector<flac::MetadataBlock> blocks = flac::listMetadata(bytes);
    for (const flac::MetadataBlock& block : blocks) {
        if (block.type == flac::BlockType::VorbisComment)
            readVorbisComments(allowance.read(bytes, block.offset, block.size), tags);
        if (block.type == flac::BlockType::Picture)
            readFlacPicture(allowance.read(bytes, block.offset, block.size), tags);
    }
    if (!blocks.empty()) bytes.narrow(blocks.back().end(), bytes.size());
}

// The comments may span hundreds of pages, which is more than the decoder's reader keeps.
void gatherFromOgg(ByteWindow& bytes, std::string_view mark, TagGatherer& tags) {
    std::uint64_t headersEnd = 0;
    std::string comments;
    std::uint32_t serial = 0;
    for (auto page = findOggPage(bytes, 0, 1); page && page->end() <= kLargestTag;
         page = findOggPage(bytes, page->end(), page->end() + 1)) {
        const std::string_view whole = bytes.at(page->offset, page->size);
        const std::size_t headerSize = OggPage::kHeaderSize + byteAt(whole, OggPage::kHeaderSize - 1);
        if (comments.empty() ? hasTextAt(whole, headerSize, mark)
                             : page->serial == serial && page->continues && headerSize <= whole.size()) {
            serial = page->serial;
            comments += whole.substr(headerSize);
        } else if (page->granule > 0 || (!comments.empty() && page->serial == serial)) {
            break;
        }
        headersEnd = page->end();
    }
    if (!comments.empty()) readVorbisComments(std::string_view(comments).substr(mark.size()), tags);
    // The other headers may have pages of their own.
    for (auto page = findOggPage(bytes, headersEnd, headersEnd + 1);
         page && page->granule <= 0 && page->end() <= kLargestTag;
         page = findOggPage(bytes, headersEnd, headersEnd + 1))
        headersEnd = page->end();
    bytes.narrow(headersEnd, bytes.size());
}

// Calls `take` with the name, offset and size of each RIFF chunk in [offset, end).
template <class Take>
void forEachRiffChunk(ByteWindow& bytes, std::uint64_t offset, std::uint64_t end, Take take) {
    constexpr std::size_t kHeaderSize = 8;
    for (int i = 0; i < kMostTagChunks && offset + kHeaderSize <= end; ++i) {
        const std::string header(bytes.at(offset, kHeaderSize));
        offset += kHeaderSize;
        const std::uint64_t size = std::min<std::uint64_t>(littleEndianAt(header, 4, 4), end - offset);
        take(header.substr(0, 4), offset, size);
        offset += size;
        // Some programs leave out the padding.
        if (size % 2 != 0 && byteAt(bytes.at(offset, 1), 0) == 0) ++offset;
    }
}

void gatherFromWav(ByteWindow& bytes, TagGatherer& tags) {
    TagAllowance allowance;
    std::pair<std::uint64_t, std::uint64_t> info;
    std::pair<std::uint64_t, std::uint64_t> data{0, bytes.size()};
    forEachRiffChunk(bytes, kAudioHeadSize, bytes.size(),
                     [&](const std::string& name, auto offset, auto size) {
                         if (equalsIgnoringCase(name, "id3 "))
                             readId3v2(allowance.read(bytes, offset, size), tags);
                         if (name == "data" && size > 0) data = {offset, size};
                         if (name == "LIST" && bytes.at(offset, 4) == "INFO")
                             info = {offset + 4, offset + size};
                     });
    // The INFO list comes second, since it states no encoding.
    forEachRiffChunk(bytes, info.first, info.second, [&](const std::string& name, auto offset, auto size) {
        if (name != "INAM" && name != "IART") return;
        tags.offer(name == "INAM" ? TagGatherer::Field::Title : TagGatherer::Field::Artist,
                   tags.fromSystemCodePage(allowance.read(bytes, offset, size)));
    });
    bytes.narrow(data.first, data.second);
}

// Returns the length in seconds.
std::optional<double> gatherFromMp4(ByteWindow& bytes, TagGatherer& tags) {
    using Field = TagGatherer::Field;
    constexpr std::uint32_t kAnyPicture = 0;
    const Mp4Layout layout = readMp4Layout(bytes);
    TagAllowance allowance;
    for (const Mp4Box& item : layout.tags) {
        const auto value = [&] { return allowance.read(bytes, item.start, item.end - item.start); };
        if (item.type == "\251nam") tags.offer(Field::Title, value());
        if (item.type == "\251ART") tags.offer(Field::Artist, value());
        if (item.type == "aART") tags.offer(Field::AlbumArtist, value());
        if (item.type == "covr") tags.offerPicture(kAnyPicture, value());
    }
    if (layout.samples.end > 0) bytes.narrow(layout.samples.start, layout.samples.end - layout.samples.start);
    return layout.lengthSeconds;
}

// The header is a list of objects, each with a GUID and a size. One of them has the title and the artist, and
// another the length, which is returned in seconds.
std::optional<double> gatherFromWma(ByteWindow& bytes, TagGatherer& tags) {
    std::optional<double> seconds;
    constexpr std::size_t kObjectHead = 24;
    constexpr std::size_t kBeforeNames = kObjectHead + 10;
    constexpr std::size_t kBeforePackets = 50;
    const std::uint64_t end = littleEndianAt(bytes.at(16, 4), 0, 4);
    std::uint64_t at = 30;
    for (int i = 0; i < kMostTagChunks && at < end; ++i) {
        const std::string head(bytes.at(at, kBeforeNames));
        if (head.starts_with("\xA1\xDC\xAB\x8C")) seconds = secondsOfWma(bytes, at);
        if (head.starts_with("\x33\x26\xB2\x75")) {
            const auto offer = [&](TagGatherer::Field field, std::uint64_t from, std::size_t size) {
                const Result<std::string> text = decodeText("\xFF\xFE" + std::string(bytes.at(from, size)));
                if (text) tags.offer(field, *text);
            };
            const auto sizeAt = [&head](std::size_t offset) { return littleEndianAt(head, offset, 2); };
            // Each name ends in a null.
            const auto lessNull = [](std::size_t size) { return std::max<std::size_t>(size, 2) - 2; };
            offer(TagGatherer::Field::Title, at + kBeforeNames, lessNull(sizeAt(kObjectHead)));
            offer(TagGatherer::Field::Artist, at + kBeforeNames + sizeAt(kObjectHead),
                  lessNull(sizeAt(kObjectHead + 2)));
        }
        at += std::max<std::uint64_t>(littleEndianAt(head, 16, 4), kObjectHead);
    }
    bytes.narrow(end + kBeforePackets, bytes.size());
    return seconds;
}

// Longer comments give Ogg's pages other numbers and checksums, so there a piece is the end of a page.
std::uint64_t markOfSound(ByteWindow& sound, bool paged) {
    constexpr std::size_t kPieceBytes = 256;
    Hash hash;
    for (const std::uint64_t quarter : {1, 2, 3}) {
        const std::uint64_t at = sound.size() / 4 * quarter;
        const std::optional<OggPage> page = paged ? findOggPage(sound, at, at + 65'536) : std::nullopt;
        const std::size_t size =
            page ? std::min(kPieceBytes, page->size - OggPage::kHeaderSize) : kPieceBytes;
        hash.add(sound.at(page ? page->end() - size : at, size));
    }
    return hash.add(sound.size()).value();
}

std::string_view extensionFor(AudioKind kind, std::string_view foreignFormat, bool mp4) {
    constexpr std::string_view kExtensions[] = {".mp3", ".ogg", ".flac", ".wav"};
    constexpr std::pair<std::string_view, std::string_view> kForeignExtensions[] = {
        {"AAC", ".aac"},   {"Opus", ".opus"},    {"WMA", ".wma"},
        {"AIFF", ".aiff"}, {"Ogg FLAC", ".oga"}, {"WebM/Matroska", ".webm"}};
    if (mp4) return ".m4a";
    for (const auto& [format, extension] : kForeignExtensions) {
        if (format == foreignFormat) return extension;
    }
    return kExtensions[static_cast<std::size_t>(kind)];
}

// Removes "01 - ", "01. ", "1-02 " and "07 ", but not the start of "99 Luftballons" or of "311 - Amber".
std::string_view withoutTrackNumber(std::string_view name) {
    const auto digitsAt = [name](std::size_t at) {
        return std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
    };
    const bool withDisc = digitsAt(0) == 1 && hasTextAt(name, 1, "-") && digitsAt(2) == 2;
    const std::size_t digits = withDisc ? 4 : digitsAt(0);
    const std::size_t end = name.find_first_not_of(" .-)", digits);
    if (digits == 0 || end == digits || end == std::string_view::npos) return name;
    const std::string_view gap = name.substr(digits, end - digits);
    const bool padded = digits <= 3 && name[0] == '0';
    const bool setOff = digits <= 2 && gap != " " && gap.ends_with(' ');
    return withDisc || padded || setOff ? name.substr(end) : name;
}

}  // namespace

SongTags readSongTags(std::shared_ptr<ByteSource> file, const DecodeCodePage& decode) {
    constexpr std::size_t kVersion1Size = 128;
    ByteWindow bytes(std::move(file));
    TagGatherer gatherer(decode);
    const std::uint64_t start = skipTags(bytes, 0);
    const std::uint64_t end = startOfLastTags(bytes, start);
    ByteWindow sound = bytes.part(start, bytes.size());
    const std::string head(sound.at(0, kForeignHeadSize));
    const AudioKind kind = audioKindOf(head);
    const std::string_view foreign = foreignFormatOf(head);
    // A WAV's own chunk of tags may end the file.
    if (kind != AudioKind::Wav && !isMp4(head)) sound.narrow(0, end - start);
    std::optional<double> seconds = isMp4(head) ? gatherFromMp4(sound, gatherer) : std::nullopt;
    if (foreign == "WMA") seconds = gatherFromWma(sound, gatherer);
    if (foreign == "Opus") seconds = secondsOfOpus(sound);
    if (foreign.empty() && kind == AudioKind::Mp3) seconds = secondsOfMp3(sound.part(0, sound.size()));
    if (foreign == "AAC") seconds = secondsOfAdts(sound);
    if (kind == AudioKind::Flac) gatherFromFlac(sound, gatherer);
    if (kind == AudioKind::Ogg) gatherFromOgg(sound, foreign == "Opus" ? "OpusTags" : "\3vorbis", gatherer);
    if (kind == AudioKind::Wav) gatherFromWav(sound, gatherer);
    TagAllowance allowance;
    gatherId3v2Tags(bytes, 0, endOfFirstTags(bytes), allowance, gatherer);
    gatherId3v2Tags(bytes, end, bytes.size(), allowance, gatherer);
    if (bytes.size() >= kVersion1Size)
        readId3v1(bytes.at(bytes.size() - kVersion1Size, kVersion1Size), gatherer);

    SongTags tags = gatherer.take();
    tags.musicExtension = extensionFor(kind, foreign, isMp4(head));
    tags.isForeign = !foreign.empty();
    if (seconds) tags.lengthMs = 1000 * *seconds;
    tags.soundMark = markOfSound(sound, kind == AudioKind::Ogg);
    return tags;
}

void completeWithStandIns(SongTags& tags) {
    if (tags.title.empty()) tags.title = "Untitled";
    if (tags.artist.empty()) tags.artist = "Unknown artist";
}

void completeFromName(SongTags& tags, std::string_view fileStem) {
    std::string spaced(fileStem);
    if (spaced.find(' ') == std::string::npos) std::ranges::replace(spaced, '_', ' ');
    const std::string tidy = tidyTagText(spaced);
    std::string_view title = withoutTrackNumber(tidy);
    std::string_view artist;
    const std::size_t dash = std::min({title.find(" - "), title.find(" – "), title.find(" — ")});
    if (dash != std::string_view::npos) {
        artist = title.substr(0, dash);
        title = withoutTrackNumber(title.substr(title.find(' ', dash + 1) + 1));
    }
    // "Title - Artist" gives itself away if the tags have one of them.
    if (!artist.empty() && (tags.title == artist || tags.artist == title)) std::swap(artist, title);
    if (tags.title.empty()) tags.title = title;
    if (tags.artist.empty()) tags.artist = artist;
}

}  // namespace koolkey
