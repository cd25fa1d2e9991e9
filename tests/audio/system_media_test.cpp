#include "audio/codec_inputs.h"
#include "audio/decoded.h"
#include "audio/fake_media.h"
#include "audio/flac_writer.h"
#include "audio/mock_codecs.h"
#include "audio/tags/song_tags.h"
#include "audio/track.h"
#include "base/hash.h"

namespace koolkey::test {
namespace {

std::string mp4Numbers(std::initializer_list<std::int64_t> numbers) {
    FlacBits bits;
    for (const std::int64_t number : numbers) bits.put(number & 0xFFFFFFFF, 32);
    return bits.bytes();
}

std::string mp4Box(const std::string& type, const std::string& content) {
    return mp4Numbers({std::ssize(content) + 8}) + type + content;
}

std::string mp4Edits(std::int64_t priming, std::int64_t gapMs = 0) {
    const std::string gap = gapMs > 0 ? mp4Numbers({gapMs, -1, 0x10000}) : "";
    return mp4Box("edts", mp4Box("elst", mp4Numbers({0, gapMs > 0 ? 2 : 1}) + gap +
                                             mp4Numbers({6000, priming, 0x10000})));
}

std::string mp4File(const std::string& edits, const std::string& items = "") {
    const std::string media = mp4Box("mdhd", mp4Numbers({0, 0, 0, FakeMedia::kRate, FakeMedia().frames})) +
                              mp4Box("hdlr", mp4Numbers({0, 0}) + "soun");
    return mp4Box("ftyp", "M4A ") +
           mp4Box("moov", mp4Box("mvhd", mp4Numbers({0, 0, 0, 1000, 6000})) +
                              mp4Box("trak", edits + mp4Box("mdia", media)) +
                              mp4Box("udta", mp4Box("meta", mp4Numbers({0}) + mp4Box("ilst", items)))) +
           mp4Box("mdat", "The samples of the song.");
}

std::vector<float> fakeMediaFrom(std::int64_t first) {
    std::vector<float> stereo;
    for (std::int64_t frame = first; frame < FakeMedia().frames; ++frame)
        stereo.insert(stereo.end(), 2, frame < 0 ? 0.0F : FakeMedia::sampleAt(frame) / 32768.0F);
    return stereo;
}

}  // namespace

TEST("system media: time 0 is after the priming, whether or not the system honours an edit list") {
    const std::string smpb =
        mp4Box("----", mp4Box("name", mp4Numbers({0}) + "iTunSMPB") +
                           mp4Box("data", mp4Numbers({1, 0}) + " 00000000 00000840 000001CA 0"));
    const std::pair<std::string, std::int64_t> cases[] = {{mp4File(""), 0},
                                                          {mp4File(mp4Edits(1024)), 1024},
                                                          {mp4File("", smpb), 2112},
                                                          {mp4File(mp4Edits(2112), smpb), 2112},
                                                          {mp4File(mp4Edits(1024, 200)), 1024 - 4410}};
    for (const auto& [file, priming] : cases) {
        const DecodedFile decoded = decodeWholeFile(file, FakeMedia{.editSkips = priming}.codecs());
        CHECK(decoded.stereo == fakeMediaFrom(priming));
        CHECK_EQ(decoded.statedLength, decoded.frames());
    }
}

TEST("system media: a seek is exact wherever the system lands, and in MP4 decodes little") {
    const std::string file = mp4File(mp4Edits(2112));
    for (const double late : {0.0, -1.3, 0.45, 1.0, 60.0})
        CHECK_EQ(worstSeekError(*mustOpenAudio(file, FakeMedia{.landsLateBy = late}.codecs()),
                                fakeMediaFrom(2112), 15),
                 0.0);
    const auto aac = mustOpenAudio("\xFF\xF1\x50\x80", FakeMedia{.stampsWrongBy = 0.03}.codecs());
    CHECK_EQ(worstSeekError(*aac, fakeMediaFrom(0), 15), 0.0);

    std::int64_t blocks = 0;
    const auto decoder = mustOpenAudio(file, FakeMedia().codecs(&blocks));
    decoder->seek(std::int64_t{5} * FakeMedia::kRate);
    CHECK_EQ(readFrames(*decoder, 100).size(), 200);
    CHECK(blocks < 20);
}

TEST("system media: at any rate, a seek gives what the same sound gives as a WAV") {
    std::string pcm;
    for (std::int64_t frame = 1024; frame < FakeMedia().frames; ++frame) {
        const std::int16_t sample = FakeMedia::sampleAt(frame);
        pcm.append(reinterpret_cast<const char*>(&sample), sizeof sample);
    }
    const std::string wav =
        riffFile(formatChunk(WaveTag::Pcm, 1, 16, FakeMedia::kRate) + riffChunk("data", pcm));
    const std::string m4a = mp4File(mp4Edits(1024));
    for (const Tempo tempo : {Tempo{{50}, true}, Tempo{{130}, false}, Tempo{{200}, true}}) {
        const auto ours = atTempo(mustOpenAudio(wav), tempo);
        const auto theirs = atTempo(mustOpenAudio(m4a, FakeMedia{.landsLateBy = 0.2}.codecs()), tempo);
        for (const std::int64_t frame : {100'000, 3000, 60'000}) {
            ours->seek(frame);
            theirs->seek(frame);
            const std::vector<float> expected = readFrames(*ours, 3000);
            CHECK(expected.size() == 6000 && readFrames(*theirs, 3000) == expected);
        }
    }
}

TEST("system media: a refusal says what is missing, and a fault plays up to there") {
    using Opened = Result<std::unique_ptr<MediaStream>>;
    const std::string file = mp4File("");
    CHECK_CONTAINS(audioRefusal(file, {.openMedia = [](const auto&) { return Opened(Error{}); }}),
                   "Install the Media Feature Pack");
    CHECK_CONTAINS(audioRefusal(audioSample("tags/song.opus"),
                                {.openMedia = [](const auto&) { return Opened(nullptr); }}),
                   "Opus audio that Windows cannot decode");
    const auto cut = mustOpenAudio(file, FakeMedia{.failsAt = 4096}.codecs());
    CHECK_EQ(readToEnd(*cut).size(), 2 * 4096);
    CHECK(!cut->warning().empty());
}

TEST("tags: M4A, Opus and WMA give their names and lengths, and M4A its cover") {
    for (const std::string name : {"mp4/song.m4a", "tags/song.opus", "tags/song.wma"}) {
        const std::string file = audioSample(name);
        const SongTags tags = readSongTags(viewBytes(file), nullptr);
        CHECK_EQ(tags.artist + '|' + tags.title, "Björk|봄날 ♪");
        CHECK(tags.isForeign && name.ends_with(tags.musicExtension));
        CHECK_NEAR(tags.lengthMs.value_or(0),
                   name.ends_with(".m4a") ? 100 : (name.ends_with(".wma") ? 64 : 50), 1);
        if (name.ends_with(".m4a")) CHECK(tags.cover == audioSample("picture_header/small.jpg"));
    }
}

TEST("tags: the length of an M4A's first part is not taken for that of the song") {
    const std::string file = mp4File("");
    const std::string fragment = mp4Box("moof", "") + mp4Box("mdat", "More samples.");
    const auto hasLength = [](const std::string& bytes) {
        return readSongTags(viewBytes(bytes), nullptr).lengthMs.has_value();
    };
    CHECK(hasLength(file) && !hasLength(file + fragment));
    CHECK(hasLength(file.substr(0, file.find("mdat") - 4) + fragment));
}

TEST("tags: an MP3 has its length without a header frame, or with a stale one") {
    const auto msOf = [](const std::string& bytes) {
        return readSongTags(viewBytes(bytes), nullptr).lengthMs.value_or(0);
    };
    // At 48,000 Hz a frame lasts 24 ms. These have 32 and 192 kbit/s.
    const std::string quiet = mockMp3(0xFFFB1400, 50);
    const std::string loud = mockMp3(0xFFFBB400, 1000);
    CHECK_NEAR(msOf(loud), 24'000, 1);
    CHECK_NEAR(msOf(id3Tag("a title") + quiet + loud), 25'200, 1'300);
    const std::string tones = audioSample("mp3/tones.mp3");
    CHECK_NEAR(msOf(tones + tones + tones) / msOf(tones), 3, 0.5);
}

TEST("tags: the mark of a sound outlasts its tags, tells sounds apart, and is the same in every release") {
    const auto markOf = [](const std::string& file) {
        return readSongTags(viewBytes(file), nullptr).soundMark;
    };
    const std::string mp3 = audioSample("mp3/tones.mp3");
    CHECK_EQ(markOf(id3Tag("a title") + mp3 + id3v1Tag()), markOf(mp3));
    CHECK_EQ(markOf(mp4File("", mp4Box("\251nam", mp4Box("data", mp4Numbers({1, 0}) + "Title")))),
             markOf(mp4File("")));
    const std::string format = formatChunk(WaveTag::Pcm, 1, 16);
    CHECK_EQ(markOf(riffFile(format + riffChunk("LIST", "INFO") + riffChunk("data", mp3))),
             markOf(riffFile(format + riffChunk("data", mp3))));
    const std::string flac = audioSample("flac/tones.flac");
    // A block of padding goes in after the stream's info.
    CHECK_EQ(markOf(std::string(flac).insert(42, std::string("\1\0\0\4room", 8))), markOf(flac));
    CHECK(markOf(std::string(mp3).replace(mp3.size() / 2, 4, "else")) != markOf(mp3));

    std::string marks;
    for (const char* name : {"mp3/tones.mp3", "vorbis/tones.ogg", "flac/tones.flac", "tags/song.wav",
                             "mp4/song.m4a", "tags/song.wma"})
        marks += formatHex(markOf(audioSample(name))).substr(0, 6) + ' ';
    CHECK_EQ(marks, "1d2417 c85f1b c73cc9 4db793 3d2253 aa9752 ");
}

}  // namespace koolkey::test
