#include "sync/lag_meter.h"

#include "support/manual_jobs.h"
#include "sync/drummed_song.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const MapSketch& drummedMap() {
    static const MapSketch map{.notes = 100, .gapMs = 230};
    return map;
}

SharedMap writeDrummed(const ScratchData& place, const std::string& text, const std::string& music) {
    writeAll(place.scratch / "set/map.osu", text);
    writeAll(place.scratch / "set/song.ogg", music);
    return *loadMap(chartAtPath(standardFiles(), place.scratch / "set/map.osu"));
}

LagTable storedLags(const ScratchData& place) {
    Warnings warnings;
    return CacheFile(place.data, kLagCache).load(warnings);
}

CacheFormat<LagTable> lagCacheOf(std::uint32_t version) {
    CacheFormat<LagTable> format = kLagCache;
    format.derivedBy = version;
    return format;
}

// Measures it in a run of its own.
Lag meteredLag(const ScratchData& place, const SharedMap& map) {
    Jobs jobs({});
    LagMeter meter(jobs, place.data, {});
    meter.measure({{map->key, [map] { return Result<SharedMap>(map); }}});
    REQUIRE(jobs.drain() && meter.lagOf(map->key) && !meter.isMeasuring(map->key));
    return *meter.lagOf(map->key);
}

}  // namespace

TEST("threads: a lag is measured once, and again when the music or the measurement changes") {
    const ScratchData place;
    const SharedMap map = writeDrummed(place, drummedMap().text(), drumsFor(drummedMap(), 30));
    CHECK_NEAR(meteredLag(place, map).value_or(0), 30, 2);

    // Of the same size, so that only a new measurement would show it.
    writeDrummed(place, drummedMap().text(), drumsFor(drummedMap(), 5));
    CHECK_NEAR(meteredLag(place, map).value_or(0), 30, 2);
    writeAll(place.data.root() / "lags.index", lagCacheOf(kLagVersion + 1).encode(storedLags(place)));
    CHECK_NEAR(meteredLag(place, map).value_or(0), 5, 2);

    writeDrummed(place, drummedMap().text(), drumsFor(drummedMap(), -20) + "  ");
    CHECK_NEAR(meteredLag(place, map).value_or(0), -20, 2);
}

TEST("lag: music that cannot be read is unsure for this run only") {
    const ScratchData place;
    const SharedMap map = writeDrummed(place, drummedMap().text(), "no music");
    CHECK(!meteredLag(place, map));
    CHECK(storedLags(place).empty());
}

TEST("lag: a map whose music is in its key sounds is unsure") {
    const ScratchData place;
    std::string text = drummedMap().text();
    for (int note = 1; note <= 48; ++note) {
        const std::string name = std::to_string(note) + ".wav";
        writeAll(place.scratch / ("set/" + name), "");
        text.replace(text.find(",1,0\n", text.find("[HitObjects]")), 4, ",1,0,0:0:0:0:" + name);
    }
    CHECK(!meteredLag(place, writeDrummed(place, text, drumsFor(drummedMap(), 30))));
}

TEST("lag table: the version 1 sample opens, and two copies keep each other's figures") {
    const std::string sample = readAll(sourcePath("tests/samples/lags/version-1.index"));
    const LagTable table{{{7}, {11, 18.5}}, {{9}, {13, {}}}};
    CHECK(lagCacheOf(1).decode(sample) == table);
    CHECK(lagCacheOf(1).encode(table) == sample);
    CHECK(!lagCacheOf(1).decode(sample.substr(0, 40)));

    const ScratchData place;
    const SharedMap map = writeDrummed(place, drummedMap().text(), drumsFor(drummedMap(), 30));
    ManualJobs jobs;
    LagMeter meter(jobs, place.data, {});
    jobs.drain();
    writeAll(place.data.root() / "lags.index", kLagCache.encode(table));
    meter.measure({{map->key, [map] { return Result<SharedMap>(map); }}});
    jobs.drain();
    LagTable both = storedLags(place);
    CHECK(both.erase(map->key) == 1 && both == table);
}
