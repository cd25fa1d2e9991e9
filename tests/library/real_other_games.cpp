#include "archive/inflate.h"
#include "base/hash.h"
#include "base/text.h"
#include "library/lazer/lazer_store.h"
#include "scanning.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

using ListingLines = std::vector<std::string>;

std::string joinedFields(const std::vector<std::string>& fields) {
    std::string line;
    for (const std::string& field : fields) line += field + '\t';
    return line;
}

// Without what Koolkey does not read: a set's OnlineID, and a map's MD5 and difficulty name.
ListingLines expectedListing(std::string_view text) {
    ListingLines lines;
    while (!text.empty()) {
        std::vector<std::string> fields(1);
        for (const char character : takeLine(text)) {
            if (character == '\t') {
                fields.emplace_back();
            } else {
                fields.back() += character;
            }
        }
        if (fields[0] == "set") fields.erase(fields.begin() + 2);
        if (fields[0] == "map") fields = {fields[0], fields[1], fields[2], fields[4], fields[5], fields[6]};
        lines.push_back(joinedFields(fields));
    }
    return lines;
}

ListingLines listingOf(const LazerDatabase& database) {
    using std::to_string;
    ListingLines lines;
    const auto add = [&lines](const std::vector<std::string>& fields) {
        lines.push_back(joinedFields(fields));
    };
    for (const LazerSet& set : database.sets) {
        add({"set", set.id, to_string(set.added), to_string(set.deleted), to_string(set.files.size()),
             to_string(set.maps.size())});
        for (const LazerFile& file : set.files) add({"file", set.id, file.name, digestText(file.hash)});
        for (const LazerMap& map : set.maps)
            add({"map", set.id, digestText(map.hash), map.ruleset,
                 show(std::round(map.circleSize * 1e4) / 1e4), to_string(map.hidden)});
    }
    for (const LazerSkinRecord& skin : database.skins) {
        add({"skin", skin.id, skin.name, to_string(skin.deleted), to_string(skin.files.size())});
        for (const LazerFile& file : skin.files) add({"file", skin.id, file.name, digestText(file.hash)});
    }
    for (const OsuCollection& collection : database.collections) {
        add({"collection", collection.name, to_string(collection.maps.size())});
        for (const Md5& md5 : collection.maps) add({"member", collection.name, digestText(md5)});
    }
    return lines;
}

std::string readLazerSample(const std::string& name) {
    std::string bytes = readAll(realPath("../formats/lazer/" + name));
    if (!name.ends_with(".gz")) return bytes;
    // Ten bytes and perhaps a name come before gzip's packed bytes, and a checksum and the size after them.
    const std::size_t start = (bytes.at(3) & 8) != 0 ? bytes.find('\0', 10) + 1 : 10;
    std::string unpacked;
    REQUIRE(inflate({*viewBytes(bytes), start, bytes.size() - start - 8},
                    numberAt<std::uint32_t>(&bytes[bytes.size() - 4]),
                    [&unpacked](std::string_view piece) -> Status {
                        unpacked += piece;
                        return {};
                    }));
    return unpacked;
}

}  // namespace

REAL_TEST("lazer: each database agrees with Realm's own listing") {
    for (const auto& [file, listing] : {std::pair{"written-by-lazer/client.realm", "written-by-lazer.tsv"},
                                        {"library/client.realm", "library.tsv"},
                                        {"streaming/client.realm", "library.tsv"},
                                        {"other-order/client.realm", "other-order.tsv"},
                                        {"large/client.realm.gz", "large.tsv.gz"}}) {
        const Result<LazerDatabase> database = parseLazerDatabase(readLazerSample(file));
        REQUIRE(database);
        const ListingLines lines = listingOf(*database);
        const ListingLines expected = expectedListing(readLazerSample(listing));
        REQUIRE(!lines.empty() && lines.size() == expected.size());
        const auto [actual, wanted] = std::ranges::mismatch(lines, expected);
        if (actual != lines.end()) CHECK_EQ(*actual, *wanted);
    }
}

REAL_TEST("lazer: a whole data folder is listed, with its music, collections and skin") {
    const ScratchData place;
    const auto store = LazerStore::at(realPath("../formats/lazer/library"), standardFiles());
    TestLibrary library(place.data, builtInSource({}), {lazerSource(store)});
    const SongList& songs = scanned(library);
    // By the listings: 16 maps can be played, but the files of three are missing.
    CHECK_EQ(store->playableMaps()->size(), 16);
    CHECK_EQ(songs.mapCount(), 13);
    CHECK_EQ(songs.skipped().at(0).count, 3);
    REQUIRE(songs.collections().size() == 2);
    CHECK_EQ(songs.collections()[0].maps.size(), 5);
    CHECK_EQ(foundIn(songs, songs.collections()[1]), "Just Awake (TV Size):Toaph's Hard,Achromatic");
    std::string withMusic;
    for (const SharedSet& set : songs.sets()) {
        if (set->maps[0].hasMusic()) withMusic += set->title + '|';
        for (const MapInfo& map : set->maps) CHECK(set->load(map));
    }
    CHECK_EQ(withMusic, "Harumachi Clover (TV Size)|Pocket Change|");
    const auto skins = store->skins();
    REQUIRE(skins && skins->size() == 1);
    CHECK(skins->front().open().find("skin.ini")->open());
}

REAL_TEST("collections: real collection.db files agree with their listing") {
    std::string listing = "file\tcollection\tmd5\n";
    for (const std::string name : {"empty.db", "newer.db", "two-collections.db"}) {
        const auto collections = parseCollectionDb(readAll(realPath("../formats/collection-db/" + name)));
        REQUIRE(collections);
        for (const OsuCollection& collection : *collections) {
            for (const Md5& md5 : collection.maps)
                listing.append(name)
                    .append("\t")
                    .append(collection.name)
                    .append("\t")
                    .append(digestText(md5)) += '\n';
        }
    }
    CHECK_EQ(listing, readAll(realPath("../formats/collection-db/expected.tsv")));
}
