#include "audio/decoded.h"
#include "audio/mock_codecs.h"

namespace koolkey::test {
namespace {

using namespace std::string_literals;

constexpr std::size_t kMockFrames = 30;
constexpr std::size_t kMockFrameSize = 384;
constexpr std::int64_t kMockSamples = kMockFrames * 1152;

std::string bigEndianBytes(std::uint32_t value, int width) {
    std::string bytes;
    while (width-- > 0) bytes += static_cast<char>(value >> (8 * width));
    return bytes;
}

std::string headerFrame(const std::string& content, std::uint32_t bits = kMpeg1Stereo,
                        std::size_t offset = 36) {
    return silentMp3Frame(mp3HeaderOf(bits)).replace(offset, content.size(), content);
}

std::string xingFields(std::uint32_t frames = kMockFrames) {
    return "Info\0\0\0\x0F"s + bigEndianBytes(frames, 4) + bigEndianBytes((frames + 1) * kMockFrameSize, 4) +
           std::string(104, '\1');
}

std::string lameFields(std::string encoder, std::uint32_t delay, std::uint32_t padding) {
    encoder.resize(21);
    return encoder + bigEndianBytes(delay << 12 | padding, 3);
}

// Whether the frames from `from` on are the raw stream with this sample at time 0.
bool isMockSignal(const DecodedFile& file, std::int64_t timeZero, std::int64_t from = 0) {
    for (std::int64_t frame = from; frame < file.frames(); ++frame) {
        const float expected = frame + timeZero < 0 ? 0 : mockMp3Sample(frame + timeZero) / 32768.0F;
        if (file.stereo[2 * frame] != expected || file.stereo[2 * frame + 1] != expected) return false;
    }
    return from < file.frames();
}

constexpr Mp3Quirks kMockQuirks[] = {
    {}, {.delay = 528}, {.swallowedFrames = 2}, {.heldFrames = 3}, {1201, 1, 1, 2},
};

TEST("MP3: time 0 and the end are where osu! has them") {
    struct Row {
        std::string before;
        int timeZero;
        int endPadding;
    };
    const std::string lame = headerFrame(xingFields() + lameFields("LAME3.100", 576, 1000));
    const Row rows[] = {
        {lame, 1105, 471},
        {headerFrame(xingFields() + lameFields("GOGO", 576, 100)), 1105, 0},
        {headerFrame(xingFields() + lameFields("LAME", 0, 1000)), 529, 471},
        {headerFrame(xingFields() + lameFields("LAME", 0, 0)), 0, 0},
        {headerFrame(xingFields()), 0, 0},
        {headerFrame(xingFields() + lameFields("\0AME"s, 576, 1000)), 0, 0},
        {"", 0, 0},
        {id3Tag("COMM iTunSMPB 00000000 00000240 000004FC"), 0, 0},
        {headerFrame(xingFields() + std::string(36, 'U')), 1894, 836},
        {id3Tag("title") + std::string(700, '\0') + lame, 1105, 471},
        {headerFrame("VBRI\0\1"s + bigEndianBytes(2000, 2)), 848, 0},
        {headerFrame("VBRI\0\1"s), -623, 0},
        {headerFrame("Xing\0\0\0\0"s + lameFields("LAME", 576, 0)), 1105, 0},
        {headerFrame(xingFields() + lameFields("LAME", 576, 0), kMpeg1WithCrc), 1105, 0},
    };
    const SystemCodecs codecs = mockCodecs({1201, 1, 1});
    for (const Row& row : rows) {
        const DecodedFile decoded = decodeWholeFile(row.before + mockMp3(kMpeg1Stereo, kMockFrames), codecs);
        CHECK(isMockSignal(decoded, row.timeZero));
        CHECK_EQ(decoded.frames(), kMockSamples - row.timeZero - row.endPadding);
        CHECK_EQ(decoded.statedLength, decoded.frames());
        CHECK_EQ(decoded.warning, "");
    }
}

TEST("MP3: StepMania and Quaver have their own time 0") {
    struct Row {
        std::string before;
        int stepMania;
        int quaver;
    };
    const std::string lame = lameFields("LAME3.100", 576, 1000);
    const std::string smpb = "iTunSMPB\0 00000000 00000210 000004FC 0000000000008000"s;
    std::string wideSmpb;
    for (const char letter : smpb) wideSmpb += letter ? std::string{letter, '\0'} : "\0\0\xFF\xFE"s;
    const Row rows[] = {
        {headerFrame(xingFields() + lame), -1152, 1105},
        {headerFrame(xingFields().replace(0, 4, "Xing") + lame), 0, 1105},
        {headerFrame(xingFields() + lameFields("LAME", 0, 0)), -1152, 529},
        {headerFrame(xingFields()), -1152, 529},
        {headerFrame(xingFields(kMockFrames - 2) + lame), -1152, 529},
        {headerFrame("VBRI\0\1"s + bigEndianBytes(2000, 2)), -1152, 848},
        {headerFrame("VBRI\0\1"s), -1152, -623},
        {"", 0, 529},
        {id3Tag("COMM" + smpb), 0, 528 + 529},
        {id3Tag("COMM" + wideSmpb), 0, 528 + 529},
        {id3Tag("COMM iTunSMPB and some other words"), 0, 529},
        {id3Tag("COMM" + smpb) + headerFrame(xingFields() + lame), -1152, 1105},
    };
    const SystemCodecs codecs = mockCodecs({1201, 1, 1});
    const std::string sound = mockMp3(kMpeg1Stereo, kMockFrames);
    for (const Row& row : rows) {
        const DecodedFile stepMania = decodeWholeFile(row.before + sound, codecs, Mp3Zero::StepMania);
        CHECK(isMockSignal(stepMania, row.stepMania));
        CHECK_EQ(stepMania.frames(), kMockSamples - row.stepMania);
        CHECK(isMockSignal(decodeWholeFile(row.before + sound, codecs, Mp3Zero::Quaver), row.quaver));
    }
    const std::string low = headerFrame("Info", kMpeg2Mono, 13) + mockMp3(kMpeg2Mono, kMockFrames);
    const DecodedFile decoded = decodeWholeFile(low, codecs, Mp3Zero::StepMania);
    CHECK(isMockSignal(decoded, -576));
    CHECK_EQ(worstSeekError(*mustOpenAudio(low, codecs, Mp3Zero::StepMania), decoded.stereo, 10), 0.0);
}

TEST("MP3: a header whose byte count is over 1% off trims nothing") {
    const std::string sound = mockMp3(kMpeg1Stereo, kMockFrames);
    for (const auto& [perMille, timeZero] : {std::pair{989U, 0}, {991, 1105}, {1009, 1105}, {1011, 0}}) {
        const auto stated = static_cast<std::uint32_t>((kMockFrameSize + sound.size()) * perMille / 1000);
        const std::string fields = xingFields().replace(12, 4, bigEndianBytes(stated, 4));
        const std::string header = headerFrame(fields + lameFields("LAME", 576, 1000));
        const DecodedFile decoded = decodeWholeFile(header + sound, mockCodecs());
        CHECK(isMockSignal(decoded, timeZero));
        CHECK_EQ(decoded.frames(), kMockSamples - (timeZero ? 1105 + 471 : 0));
    }
}

TEST("MP3: a codec's lag and steadiness are measured") {
    const auto measured = [](Mp3Quirks quirks, MpegVersion version = MpegVersion::One) {
        return mockCodecs(quirks).mp3Behaviour(version).value();
    };
    CHECK_EQ(measured({}).lag, 0);
    CHECK_EQ(measured({.delay = 528}).lag, 528);
    CHECK_EQ(measured({.swallowedFrames = 1}).lag, -1152);
    CHECK_EQ(measured({.swallowedFrames = 1}, MpegVersion::Two).lag, -576);
    CHECK_EQ(measured({.heldFrames = 3}).lag, 0);
    CHECK(measured({.heldFrames = 3}).steady);
    CHECK(!measured({.framesAtOnce = 2}).steady);
}

TEST("MP3: reading and seeking are exact whatever the codec's quirks") {
    for (const Mp3Quirks& quirks : kMockQuirks) {
        const SystemCodecs codecs = mockCodecs(quirks);
        for (const std::uint32_t bits : {kMpeg1WithCrc, kMpeg2Mono}) {
            const std::string file = mockMp3(bits, kMockFrames, true);
            const DecodedFile decoded = decodeWholeFile(file, codecs);
            CHECK(isMockSignal(decoded, 0));
            CHECK_EQ(decoded.frames(), kMockFrames * mp3HeaderOf(bits).samples);
            CHECK_EQ(decoded.warning, "");
            CHECK_EQ(worstSeekError(*mustOpenAudio(file, codecs), decoded.stereo, 15), 0.0);
        }
    }
}

TEST("MP3: tags, junk at either end, a cut last frame and a RIFF wrapper change nothing") {
    const std::string sound = mockMp3(kMpeg1Stereo, kMockFrames);
    // Cover art can hold what looks like frames.
    const std::string art = id3Tag(std::string(100000, '\xFF') + mockMp3(kMpeg2Mono, 9));
    const std::size_t half = 15 * kMockFrameSize;
    const std::string files[] = {
        art + art + sound,
        "junk \xFF\xFB\x90\x00 junk"s + sound,
        sound + "TAG" + std::string(125, ' '),
        sound + "APETAGEX" + std::string(3000, '\xFF'),
        sound + sound.substr(0, 100),
        sound.substr(0, half) + art + sound.substr(half),
        riffFile(formatChunk(WaveTag::Mp3, 2, 0) + riffChunk("data", sound)),
    };
    for (const std::string& file : files) {
        const DecodedFile decoded = decodeWholeFile(file, mockCodecs());
        CHECK(isMockSignal(decoded, 0));
        CHECK_EQ(decoded.frames(), kMockSamples);
        CHECK_EQ(decoded.warning, "");
    }
}

TEST("MP3: tags of any kind neither make a header stale nor count as damage where files were joined") {
    const std::string sound = mockMp3(kMpeg1Stereo, kMockFrames);
    const std::string header = headerFrame(xingFields() + lameFields("LAME", 576, 1000));
    const std::string art = std::string(3000, '\xFF') + mockMp3(kMpeg1Stereo, 9);
    const std::string words(300, 'a');
    std::string appended = id3Tag(art);
    appended[5] = 0x10;
    appended += "3DI" + appended.substr(3, 7);
    const std::size_t half = 15 * kMockFrameSize;
    for (const std::string& tags :
         {id3v1Tag(), "TAG+" + std::string(223, ' ') + id3v1Tag(), apeTag(art) + id3v1Tag(), appended,
          "LYRICSBEGIN" + words + "LYRICSEND" + id3v1Tag(),
          apeTag("gain") + "LYRICSBEGINLYR00300" + words + "000319LYRICS200" + id3v1Tag()}) {
        const DecodedFile tagged =
            decodeWholeFile(id3Tag(art).append(header).append(sound).append(tags), mockCodecs());
        CHECK(isMockSignal(tagged, 1105));
        CHECK_EQ(tagged.frames(), kMockSamples - 1105 - 471);
        const DecodedFile joined =
            decodeWholeFile(std::string(sound).insert(half, tags + id3Tag(art)), mockCodecs());
        CHECK(isMockSignal(joined, 0));
        CHECK_EQ(joined.frames(), kMockSamples);
        CHECK_EQ(tagged.warning + joined.warning, "");
    }
}

TEST("MP3: joined files play untrimmed, and the second's header frame takes its time") {
    const std::string file = id3Tag("title") + headerFrame(xingFields() + lameFields("LAME", 576, 1000)) +
                             mockMp3(kMpeg1Stereo, kMockFrames);
    const DecodedFile joined = decodeWholeFile(file + file, mockCodecs());
    CHECK_EQ(joined.frames(), 2 * kMockSamples + 1152);
    CHECK(isMockSignal(joined, -kMockSamples - 1152, kMockSamples));
    CHECK_EQ(joined.warning, "");
}

TEST("MP3: joined files may differ in channels and rate") {
    const SystemCodecs codecs = mockCodecs({1201, 1, 1});
    const std::string stereo = mockMp3(kMpeg1Stereo, 12);
    const std::string mono = mockMp3(kMpeg1Stereo | 0xC0, 3);
    const DecodedFile channels = decodeWholeFile(mono + id3Tag("title") + stereo, codecs);
    CHECK_EQ(channels.sampleRate, 48000);
    CHECK_EQ(channels.frames(), 15 * 1152);
    CHECK(isMockSignal(channels, -3 * 1152, 3 * 1152));
    CHECK_EQ(worstSeekError(*mustOpenAudio(mono + stereo, codecs), channels.stereo, 10), 0.0);

    // 240 ms at 24 kHz come first.
    const DecodedFile rates = decodeWholeFile(mockMp3(kMpeg2Mono, 10) + stereo, codecs);
    CHECK_EQ(rates.statedLength, rates.frames());
    const auto click = std::max_element(rates.stereo.begin() + 2 * 10584, rates.stereo.end());
    CHECK_NEAR(static_cast<double>(click - rates.stereo.begin()) / 2 / rates.sampleRate,
               0.24 + kMp3ClipClick / 48000.0, 4e-5);
    CHECK_EQ(channels.warning + rates.warning, "");
}

TEST("MP3: after damage the sound goes on in time, with a warning") {
    const std::string sound = mockMp3(kMpeg1Stereo, kMockFrames);
    const std::size_t spoilt = 10 * kMockFrameSize;
    for (const std::string& file : {
             std::string(sound).insert(spoilt, 77, 'x'),
             std::string(sound).replace(spoilt + Mp3Header::kSize + kMockContentOffset, 1, "\2"),
             std::string(sound).replace(spoilt + 3, 1, "\xC0"),  // One frame is mono.
         }) {
        const DecodedFile decoded = decodeWholeFile(file, mockCodecs({.heldFrames = 1}));
        CHECK(isMockSignal(decoded, 0, 18 * 1152));
        CHECK_EQ(decoded.frames(), kMockSamples);
        CHECK_CONTAINS(decoded.warning, "damaged");
    }
}

TEST("MP3: a frame without its header is junk, and takes no time") {
    const std::string file = mockMp3(kMpeg1Stereo, kMockFrames).replace(10 * kMockFrameSize, 1, "x");
    const DecodedFile decoded = decodeWholeFile(file, mockCodecs());
    CHECK(isMockSignal(decoded, 1152, 18 * 1152));
    CHECK_CONTAINS(decoded.warning, "damaged");
}

TEST("MP3: a file cut from a longer one keeps the frames whose reservoir is gone, as silence") {
    const std::string file = mockMp3(kMpeg1Stereo, kMockFrames).substr(5 * kMockFrameSize);
    CHECK(isMockSignal(decodeWholeFile(file, mockCodecs()), 5 * 1152, 4 * 1152));
}

TEST("MP3: fewer frames than the header counts play with a warning") {
    const std::string header = headerFrame(xingFields(500) + lameFields("LAME", 576, 1000));
    const DecodedFile decoded = decodeWholeFile(header + mockMp3(kMpeg1Stereo, kMockFrames), mockCodecs());
    CHECK_EQ(decoded.frames(), kMockSamples);
    CHECK_CONTAINS(decoded.warning, "cut short");
}

TEST("MP3: an hour opens without being read, and over three are refused") {
    constexpr std::uint64_t kFramesInHour = 3600 * 48000 / 1152;
    std::uint64_t bytesRead = 0;
    const auto open = [&](const std::string& start, std::uint64_t frames) {
        bytesRead = 0;
        const std::string frame = silentMp3Frame(mp3HeaderOf(kMpeg1Stereo));
        return openAudio(std::make_unique<RepeatedBytes>(start, frame, frames, bytesRead), mockCodecs());
    };
    // A thin start must not be taken for the bit rate of the whole.
    const auto hour = open(mockMp3(0xFFFB1400, 40), kFramesInHour);
    REQUIRE(hour);
    CHECK_NEAR(static_cast<double>((*hour)->length()) / 48000, 3600, 2);
    CHECK(bytesRead < kMegabyte);

    const auto tooLong = open(headerFrame(xingFields(4 * kFramesInHour)), 4 * kFramesInHour);
    REQUIRE(!tooLong);
    CHECK_CONTAINS(tooLong.error().message, "3 hours");
    CHECK(bytesRead < kMegabyte);
    CHECK(open(headerFrame(xingFields(4 * kFramesInHour)), 1000));
}

TEST("MP3: a refusal names its cause") {
    CHECK_CONTAINS(audioRefusal(mockMp3(kMpeg1Stereo, 5)), "Install the Media Feature Pack");
    CHECK_CONTAINS(audioRefusal(mockMp3(0xFFFD9400, 5), mockCodecs()), "MPEG layer II");
    CHECK_CONTAINS(audioRefusal("\xFF\xFB\x04\x00"s + std::string(999, 'x')), "free-format");
    CHECK_CONTAINS(audioRefusal(id3Tag("title") + "\xFF\xF1\x50\x80"), "AAC");
    SystemCodecs choosy = mockCodecs();
    choosy.open = [](std::string_view) { return nullptr; };
    CHECK_CONTAINS(audioRefusal(mockMp3(kMpeg2Mono, 5), choosy), "24000 Hz");
}

TEST("MP3: a muted frame has a valid CRC") {
    // Over the header's last two bytes, the side information and then the CRC itself, the remainder is 0.
    const auto remainder = [](const std::string& frame) {
        std::uint32_t rest = 0xFFFF;
        for (const char byte : frame.substr(2, 2) + frame.substr(6, 32) + frame.substr(4, 2)) {
            for (int bit = 7; bit >= 0; --bit)
                rest = (rest << 1 & 0xFFFF) ^ ((rest >> 15 ^ byte >> bit) & 1) * 0x8005;
        }
        return rest;
    };
    std::string fromLame =
        "\xFF\xFA\x90\x64\x60\x5D\x00\x0F\xF0\x00\x00\x69\x00\x00\x00\x08\x00\x00\x0D\x20\x00\x00\x01\x00"
        "\x00\x01\xA4\x00\x00\x00\x20\x00\x00\x34\x80\x00\x00\x04"s;
    REQUIRE(remainder(fromLame) == 0);
    const Mp3Header header = *Mp3Header::parse(fromLame);
    muteMp3Frame(fromLame, header, 300);
    CHECK_EQ(remainder(fromLame), 0);
    CHECK_EQ(reservoirNeededBy(fromLame, header), 300);
}

TEST("MP3: random damage is survived") {
    std::mt19937 random(1);
    const SystemCodecs codecs = mockCodecs();
    const std::string file =
        id3Tag("title") + headerFrame("Xing\0\0\0\0"s, kMpeg2Mono, 13) + mockMp3(kMpeg2Mono, 5);
    for (int i = 0; i < 100; ++i) CHECK(decodesSafely(withRandomDamage(file, random), codecs));
}

}  // namespace
}  // namespace koolkey::test
