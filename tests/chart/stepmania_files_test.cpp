#include "base/fields.h"
#include "base/picture_size.h"
#include "chart/read_text.h"
#include "chart/stepmania/pack_ini.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string gifOfSize(std::uint16_t width, std::uint16_t height) {
    return FieldWriter().raw("GIF89a").number(width).number(height).take();
}

SharedMap simfileIn(const ScratchFolder& scratch, const std::string& tags) {
    writeAll(scratch / "Pack/Song/steps.sm", tags + "#BPMS:0=60;#NOTES:dance-single:::::1;");
    const Result<SharedMap> map = loadMap(chartAtPath(standardFiles(), scratch / "Pack/Song/steps.sm"));
    REQUIRE(map);
    return *map;
}

}  // namespace

TEST("stepmania: the folder gives what the tags do not") {
    const ScratchFolder scratch;
    for (const char* name : {"Intro.ogg", "Zed.mp3", "main.OGA", "._a.ogg", "a/a.ogg"})
        writeAll(scratch / "Pack/Song" / name, "x");
    writeAll(scratch / "Pack/Song/a.gif", gifOfSize(640, 200));
    for (const char* name : {"b banner.gif", "c.gif", "d.gif"})
        writeAll(scratch / "Pack/Song" / name, gifOfSize(320, 240));
    const ChartInfo info = simfileIn(scratch, "#MUSIC:gone.ogg;#JACKET:C.gif;")->chart.info;
    CHECK_EQ(info.title + ' ' + info.titleUnicode + ' ' + info.audioFile + ' ' + info.backgroundFile,
             "Song Song main.OGA d.gif");
    writeAll(scratch / "Pack/Song/z-BG.png", "x");
    CHECK_EQ(simfileIn(scratch, "")->chart.info.backgroundFile, "z-BG.png");
    CHECK_EQ(simfileIn(scratch, "#MUSIC:zed.mp3;")->chart.info.audioFile, "zed.mp3");
}

TEST("stepmania: a chart names its creator if the song does not, and the set's key stays") {
    const auto creatorOf = [](const std::string& file, const std::string& text) {
        const std::string whole = "#TITLE:T;#ARTIST:A;#BPMS:0=60;" + text;
        const SharedMap map = *loadMap(chartInSet(Folder({{file, {}, whole}}), file));
        return map->chart.info.creator + '|' + map->setKey();
    };
    const std::string ssc = "#NOTEDATA:;#STEPSTYPE:dance-single;#DESCRIPTION:Dee;";
    CHECK_EQ(creatorOf("a.sm", "#NOTES:dance-single:Ann:Hard:1::1000;"), "Ann|A - T ()");
    CHECK_EQ(creatorOf("a.sm", "#CREDIT:Bo;#NOTES:dance-single:Ann:Hard:1::1000;"), "Bo|A - T (Bo)");
    CHECK_EQ(creatorOf("a.ssc", ssc + "#CREDIT:Cy;#NOTES:1000;"), "Cy|A - T ()");
    CHECK_EQ(creatorOf("a.ssc", ssc + "#NOTES:1000;"), "Dee|A - T ()");
    for (const std::string filler : {"Blank", "HEAVY", "Challenge", "Copied from Ann"})
        CHECK_EQ(creatorOf("a.sm", "#NOTES:dance-single:" + filler + ":Hard:1::1000;"), "|A - T ()");
}

TEST("stepmania: a song in a format that is not read is refused by that format's name") {
    for (const auto& [file, name] :
         {std::pair{"a.DWI", ".dwi"}, {"a.sma", ".sma"}, {"a.ksf", ".ksf"}, {"a.bme", ".bms"}}) {
        CHECK(chartFilesAmong({{file}, {"a.ogg"}}) == std::vector<std::size_t>{0});
        CHECK(chartFilesAmong({{file}, {"a.sm"}}) == std::vector<std::size_t>{1});
        CHECK_CONTAINS(loadMap(chartInSet(Folder({{file, {}, "#TITLE:Old;"}}), file)).error().message, name);
    }
}

TEST("stepmania: files are shared within a pack only") {
    const ScratchFolder scratch;
    writeAll(scratch / "Pack/Other/a.ogg", "music");
    writeAll(scratch / "secret.png", "x");
    const ChartInfo info =
        simfileIn(scratch, "#MUSIC:../other/A.ogg;#BACKGROUND:../../secret.png;")->chart.info;
    const Folder set = Folder::onDisk(standardFiles(), scratch / "Pack/Song");
    REQUIRE(set.find(info.audioFile));
    CHECK_EQ(*set.find(info.audioFile)->read(kMegabyte), "music");
    CHECK_EQ(info.backgroundFile, "");
}

TEST("stepmania: an ITG pack's notes meet the music 9 ms later") {
    const ScratchFolder scratch;
    CHECK_EQ(simfileIn(scratch, "")->chart.info.musicStart.laterMs, 0);
    const std::string ini =
        "[Group]\nVersion=1\nDisplayTitle = A = B\nSyncOffset=ITG\n[Other]\nDisplayTitle=No\n";
    writeAll(scratch / "Pack/pack.INI", ini);
    const SharedMap map = simfileIn(scratch, "");
    CHECK(map->chart.info.musicStart.laterMs == 9 && map->chart.firstStart() == 0);
    for (const std::string& text : savedOtherwise(ini)) {
        CHECK(parsePackIni(text).displayTitle == "A = B" && parsePackIni(text).laterMs == 9);
    }
    CHECK_EQ(parsePackIni(withEvery(ini, "ITG", "NULL")).laterMs, 0);
    for (const std::string& text : {withEvery(ini, "ITG", "itg"), withEvery(ini, "Version", "Year")}) {
        CHECK(parsePackIni(text).laterMs == 0 && parsePackIni(text).warnings.size() == 1);
    }
}

TEST("stepmania: an .sm beside an .ssc is not listed") {
    CHECK(chartFilesAmong({{"a.sm"}, {"a.SSC"}, {"a.sm.old"}}) == std::vector<std::size_t>{1});
    CHECK(chartFilesAmong({{"a.sm"}, {"a.ssc.old"}}) == std::vector<std::size_t>{0});
}

TEST("stepmania: pictures of each kind are measured") {
    const auto sizeOf = [](const std::string& file) {
        const PictureSize size = declaredPictureSize(file);
        return std::to_string(size.width) + 'x' + std::to_string(size.height);
    };
    using namespace std::string_literals;
    CHECK_EQ(sizeOf("\x89PNG............\0\0\1\0\0\0\0\2"s), "256x2");
    CHECK_EQ(sizeOf("\xFF\xD8\xFF\xE1\0\4\xFF\xC0\xFF\xC0\0\0\0\0\2\1\0"s), "256x2");
    CHECK_EQ(sizeOf(FieldWriter().raw("BM................").number(256).number(-2).take()), "256x2");
    CHECK_EQ(sizeOf("BM"), "0x0");
}
