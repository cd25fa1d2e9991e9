#include "chart/set_sounds.h"
#include "library/import.h"
#include "store/fixtures.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("chart import: a loose .osu comes with the files that it names, and no others") {
    const ScratchData at;
    const std::string text = MapSketch{}.text() + "64,192,90000,1,0,0:0:0:0:sounds\\Clap.wav\n" +
                             "64,192,91000,1,0,0:0:0:0:../secret.wav\n[Events]\n0,0,\"BG.jpg\",0,0\n";
    writeAll(at.scratch / "Downloads/map.osu", text);
    for (const std::string name :
         {"SONG.flac", "bg.jpg", "sounds/clap.ogg", "taxes.pdf", "other.osu", "../secret.wav"})
        writeAll(at.scratch / ("Downloads/" + name), name);
    const Result<Imported> imported = Importer(at.data).import(at.scratch / "Downloads/map.osu");
    REQUIRE(imported);
    CHECK_EQ(filesBelow(imported->folder), "SONG.flac|bg.jpg|map.osu|sounds/clap.ogg|");
    CHECK(imported->maps == std::vector{mapKeyOf(text)});
    const Result<Imported> again = Importer(at.data).import(at.scratch / "Downloads/../Downloads/map.osu");
    CHECK(again && again->alreadyThere);
}

TEST("chart import: a simfile keeps what it shares with its pack") {
    const ScratchData at;
    writeAll(at.scratch / "Pack/Song/song.sm",
             "#TITLE:Song;#MUSIC:../"
             "shared.ogg;#BPMS:0=120;#NOTES:dance-single::Easy:1::\n1000\n0100\n0010\n0001\n;");
    writeAll(at.scratch / "Pack/shared.ogg", "music");
    writeAll(at.scratch / "Pack/Other/other.ogg", "other");
    const Result<Imported> imported = Importer(at.data).import(at.scratch / "Pack/Song/song.sm");
    REQUIRE(imported);
    CHECK_EQ(filesBelow(imported->folder), "Song/song.sm|shared.ogg|");
    const Result<SharedMap> map =
        loadMap(chartAtPath(standardFiles(), imported->folder / "Song" / "song.sm"));
    CHECK(map && findMusic((*map)->folder, (*map)->chart.info));
}

TEST("chart import: one that cannot be played is refused, and nothing is copied") {
    const ScratchData at;
    writeAll(at.scratch / "seven.osu", MapSketch{.keys = 7}.text());
    for (const auto& [name, why] :
         {std::pair{"seven.osu", "7-key"}, std::pair{"gone.qua", "does not exist"}}) {
        const Result<Imported> imported = Importer(at.data).import(at.scratch / name);
        CHECK_CONTAINS(imported ? "" : imported.error().message.english(), why);
    }
    CHECK_EQ(filesBelow(at.data.root()), "");
}
