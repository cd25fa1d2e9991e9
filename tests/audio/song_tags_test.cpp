#include "audio/tags/song_tags.h"

#include "audio/decoded.h"
#include "audio/flac_writer.h"
#include "base/fields.h"
#include "support/code_pages.h"

namespace koolkey::test {
namespace {

using namespace std::string_literals;

SongTags tagsIn(const std::string& file) {
    return readSongTags(viewBytes(file), decodeForTests);
}

std::string namesIn(const SongTags& tags) {
    return tags.artist + '|' + tags.title;
}

std::string syncsafeSize(std::size_t size) {
    return id3Tag(std::string(size, ' ')).substr(6, 4);
}

std::string id3Frame(int version, const std::string& name, const std::string& body, int flags = 0) {
    const std::string size = version == 4 ? syncsafeSize(body.size())
                                          : FlacBits().put(std::ssize(body), version == 2 ? 24 : 32).bytes();
    return name + size + FlacBits().put(flags, version == 2 ? 0 : 16).bytes() + body;
}

std::string id3OfVersion(int version, const std::string& frames, int flags = 0) {
    std::string tag = id3Tag(frames + std::string(20, '\0'));
    tag[3] = static_cast<char>(version);
    tag[5] = static_cast<char>(flags);
    return tag;
}

std::string unsynchronisedId3(const std::string& bytes) {
    std::string safe;
    for (const char byte : bytes) safe += byte == '\xFF' ? "\xFF\0"s : std::string(1, byte);
    return safe;
}

}  // namespace

TEST("tags: what encoders write is read, with its cover") {
    const std::string cover = audioSample("picture_header/small.jpg");
    for (const std::string name : {"v3.mp3", "v4.mp3", "song.flac", "song.ogg", "song.wav"}) {
        const SongTags tags = tagsIn(audioSample("tags/" + name));
        if (name != "song.wav") CHECK_EQ(namesIn(tags), "Björk|봄날 ♪");
        CHECK(name.ends_with(tags.musicExtension));
        CHECK(tags.cover == (name == "song.wav" ? "" : cover));
    }
}

TEST("tags: ID3 text in every encoding and version") {
    for (const std::string& body :
         {"\0Caf\xE9 \x80"s, "\0Caf\xE9 \x80\0junk"s,
          "\1\xFF\xFE"
          "C\0a\0f\0\xE9\0 \0\xAC\x20\0\0"s,
          "\1\xFE\xFF\0C\0a\0f\0\xE9\0 \x20\xAC"s, "\2\0C\0a\0f\0\xE9\0 \x20\xAC"s, "\3Café €"s}) {
        CHECK_EQ(tagsIn(id3OfVersion(2, id3Frame(2, "TT2", body))).title, "Café €");
        CHECK_EQ(tagsIn(id3OfVersion(3, id3Frame(3, "TIT2", body))).title, "Café €");
    }
    CHECK_EQ(tagsIn(id3OfVersion(4, id3Frame(4, "TPE1", "\3One\0Two\0"s))).artist, "One, Two");
    CHECK_EQ(tagsIn(id3OfVersion(3, id3Frame(3, "TPE2", "\0Band"s))).artist, "Band");
}

TEST("tags: unsynchronisation, extended headers and iTunes' sizes do not hide a frame") {
    const std::string cover = audioSample("picture_header/small.jpg");
    const std::string picture = "\1image/jpeg\0\3\xFF\xFEx\0\0\0"s + cover;
    const std::string title = id3Frame(3, "TIT2", "\0Song"s);
    const std::string frames = id3Frame(3, "APIC", picture) + title;
    for (const std::string& tag :
         {id3OfVersion(3, unsynchronisedId3(frames), 0x80), id3OfVersion(3, "\0\0\0\6sixsix"s + frames, 0x40),
          id3OfVersion(4, "\0\0\0\6\1\0"s + frames, 0x40),
          id3OfVersion(4, id3Frame(4, "APIC", "size" + unsynchronisedId3(picture), 3) + title),
          id3OfVersion(2, id3Frame(2, "PIC", "\0JPG\3\0"s + cover) + id3Frame(2, "TT2", "\0Song"s))}) {
        CHECK_EQ(tagsIn(tag).title, "Song");
        CHECK(tagsIn(tag).cover == cover);
        CHECK_EQ(tagsIn(riffFile(riffChunk("data", "odd") + riffChunk("id3 ", tag))).title, "Song");
    }
}

TEST("tags: version 2.2's frame names are read in later tags") {
    const std::string cover = audioSample("picture_header/small.jpg");
    for (const int version : {3, 4}) {
        for (const char pad : {'\0', ' '}) {
            for (const std::string& format : {"JPG"s, "image/jpeg\0"s}) {
                const SongTags tags = tagsIn(id3OfVersion(
                    version, id3Frame(version, "PIC"s + pad, ('\0' + format + "\3\0"s).append(cover)) +
                                 id3Frame(version, "TT2"s + pad, "\0Song"s) +
                                 id3Frame(version, "TP1"s + pad, "\0Band"s)));
                CHECK_EQ(namesIn(tags), "Band|Song");
                CHECK(tags.cover == cover);
            }
        }
    }
}

TEST("tags: further ID3v2 tags fill what the first lacks") {
    const std::string first = id3OfVersion(4, id3Frame(4, "TIT2", "\3First"s));
    const std::string second =
        id3OfVersion(3, id3Frame(3, "TIT2", "\0Second"s) + id3Frame(3, "TPE1", "\0Band"s));
    const auto withFooter = [](std::string tag) {
        tag[5] = 0x10;
        return tag + "3DI" + tag.substr(3, 7);
    };
    const std::string appended = withFooter(id3OfVersion(4, id3Frame(4, "TPE1", "\3Band"s)));
    for (const std::string& file :
         {first + second + "sound", id3OfVersion(2, "") + withFooter(first) + second + "sound",
          (first + std::string(300, '\0')).append(second) + "sound",
          "sound" + withFooter(first) + appended + id3v1Tag()}) {
        CHECK_EQ(namesIn(tagsIn(file)), "Band|First");
    }
}

TEST("tags: the front cover goes first, and what is no picture is left") {
    const auto picture = [](char kind, const std::string& bytes) {
        return id3Frame(3, "APIC", "\0\0"s + kind + '\0' + bytes);
    };
    const std::string back = picture(4, audioSample("picture_header/small.jpg"));
    CHECK_EQ(
        tagsIn(id3OfVersion(3, back + picture(3, audioSample("picture_header/small.png")))).coverExtension,
        ".png");
    CHECK_EQ(tagsIn(id3OfVersion(3, picture(3, "MZ a program") + back)).coverExtension, ".jpg");
}

TEST("tags: ID3v1 fills what ID3v2 lacks") {
    std::string old = id3v1Tag();
    old.replace(3, 3, "Old").replace(33, 5, "Bj\xF6rk");
    CHECK_EQ(namesIn(tagsIn("sound" + old)), "Björk|Old");
    CHECK_EQ(namesIn(tagsIn(id3OfVersion(3, id3Frame(3, "TIT2", "\0New"s)) + old)), "Björk|New");
}

TEST("tags: text without a Unicode encoding is in the system's code page, whatever it looks like") {
    const std::pair<std::string, std::string> texts[] = {
        {"\xBA\xBD", "봄"}, {"\xBA\xBD (Long Mix)", "봄 (Long Mix)"}, {"\xBA\xBD\xBA", "봄"}, {"é", "?"}};
    for (const auto& [bytes, text] : texts) {
        CHECK_EQ(tagsIn(id3OfVersion(3, id3Frame(3, "TIT2", '\0' + bytes))).title, text);
        CHECK_EQ(tagsIn("sound" + id3v1Tag().replace(3, bytes.size() + 1, bytes + '\0')).title, text);
        CHECK_EQ(tagsIn(riffFile(riffChunk("LIST", "INFO" + riffChunk("INAM", bytes)))).title, text);
    }
}

TEST("tags: text becomes one short line") {
    FieldWriter comments;
    comments.text("")
        .count(3)
        .text("title= A\r\n[HitObjects]\t\"b\" ")
        .text("ARTIST=" + std::string(199, 'x') + "é");
    const SongTags tags = tagsIn(flacStart({16, 16, 8000, 1, 16, 0}, false) +
                                 flacBlock(flac::BlockType::VorbisComment, comments.bytes(), true));
    CHECK_EQ(namesIn(tags), std::string(199, 'x') + "|A [HitObjects] \"b\"");
}

TEST("tags: a file's name gives what they lack") {
    const std::pair<const char*, const char*> cases[] = {{"01 - Artist - Title", "Artist|Title"},
                                                         {"12. Artist – Title - Live", "Artist|Title - Live"},
                                                         {"Artist - 03 - Title", "Artist|Title"},
                                                         {"1-02 Title", "|Title"},
                                                         {"07_my_song", "|my song"},
                                                         {"99 Luftballons", "|99 Luftballons"},
                                                         {"311 - Amber", "311|Amber"},
                                                         {"1979", "|1979"},
                                                         {"a-ha - Take On Me", "a-ha|Take On Me"},
                                                         {"50 Cent - 21 Questions", "50 Cent|21 Questions"}};
    for (const auto& [name, expected] : cases) {
        SongTags tags;
        completeFromName(tags, name);
        CHECK_EQ(namesIn(tags), expected);
    }
    SongTags titled{.title = "Title"};
    completeFromName(titled, "Title - Artist");
    CHECK_EQ(namesIn(titled), "Artist|Title");
}

}  // namespace koolkey::test
