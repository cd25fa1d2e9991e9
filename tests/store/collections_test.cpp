#include <algorithm>

#include "store/collection_store.h"
#include "store/fixtures.h"
#include "support/manual_jobs.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

using CollectionChange = Collections::Change::Kind;

struct Copy {
    explicit Copy(const DataFolder& data) : store(jobs, saver, data) {}

    const Collections& current() const { return *store.current(); }
    // Returns whether that changed anything.
    bool refresh() {
        const auto before = store.current();
        store.refresh();
        return jobs.drain() && store.current() != before;
    }

    ManualJobs jobs;
    Saver saver{jobs, {}};
    CollectionStore store;
};

bool changeAndSave(Copy& copy, Collections::Change change) {
    copy.store.change(std::move(change));
    return copy.jobs.drain() && copy.saver.allSaved();
}

Collections collectionsOnDisk(const ScratchData& place) {
    return *decodeCollections(readAll(place.data.root() / "collections.dat"));
}

}  // namespace

TEST("collections: the version 1 sample opens, and no cut of it does") {
    const std::string sample = readAll(sourcePath("tests/samples/collections/version-1.dat"));
    const Collections expected{{{5, {"잭 practice", {{7}, {9}}}}}, {{11}}};
    CHECK(decodeCollections(sample) == expected);
    CHECK(encodeCollections(expected) == sample);
    for (std::size_t size = 0; size < sample.size(); ++size)
        CHECK(!decodeCollections(withMendedChecksum(sample.substr(0, size))));
}

TEST("collections: two copies keep each other's changes") {
    const ScratchData place;
    Copy a(place.data);
    Copy b(place.data);
    const Warnings& warnings = a.jobs.warnings;
    REQUIRE(changeAndSave(a, {CollectionChange::Make, 1, "One", {{7}, {8}}}));
    REQUIRE(changeAndSave(b, {CollectionChange::Make, 2, "Two", {{7}}}));
    REQUIRE(changeAndSave(a, {CollectionChange::Rename, 1, "First"}) &&
            changeAndSave(a, {CollectionChange::Hide, 0, "", {{3}, {4}}}));
    REQUIRE(changeAndSave(b, {CollectionChange::Remove, 1, "", {{7}}}) &&
            changeAndSave(b, {CollectionChange::Show, 0, "", {{3}}}));
    REQUIRE(changeAndSave(a, {CollectionChange::Delete, 2}) &&
            changeAndSave(b, {CollectionChange::Add, 2, "", {{9}}}));
    const Collections expected{{{1, {"First", {{8}}}}}, {{4}}};
    CHECK(collectionsOnDisk(place) == expected);
    CHECK(!a.refresh() && a.current() == expected && b.current() == expected && warnings.empty());
}

TEST("collections: changes that could not be saved stay in force, and are saved with the next") {
    const ScratchData place;
    bool full = true;
    Copy store(place.onDiskThatFills(full));
    CHECK(!changeAndSave(store, {CollectionChange::Hide, 0, "", {{1}}}));
    Copy other(place.data);
    REQUIRE(changeAndSave(other, {CollectionChange::Hide, 0, "", {{2}}}));
    CHECK(store.refresh() && store.current().hidden.size() == 2);
    full = false;
    REQUIRE(changeAndSave(store, {CollectionChange::Hide, 0, "", {{3}}}));
    CHECK_EQ(collectionsOnDisk(place).hidden.size(), 3);
}

TEST("collections: a damaged file is set aside, and a newer one is never written") {
    for (const std::string bytes : {"KoolkeyC\x7F   and more", "rubbish"}) {
        const ScratchData place;
        const bool newer = bytes != "rubbish";
        writeAll(place.data.root() / "collections.dat", bytes);
        Copy store(place.data);
        const Warnings& warnings = store.jobs.warnings;
        CHECK(!store.refresh() && !store.refresh());
        REQUIRE(warnings.size() == 1);
        CHECK_CONTAINS(warnings[0], newer ? "newer" : "damaged");
        CHECK_EQ(static_cast<bool>(changeAndSave(store, {CollectionChange::Hide, 0, "", {{1}}})), !newer);
        CHECK_EQ(readAll(place.data.root() / (newer ? "collections.dat" : "collections.dat.damaged-1")),
                 bytes);
    }
}

TEST("collections: damage costs only the collections that it hits, and the rest is kept on the disk") {
    const Collections all{
        {{1, {"First", {{7}, {8}}}}, {2, {"Second", {{9}, {10}}}}, {3, {"Third", {{11}, {12}}}}},
        {{13}, {14}}};
    const std::string sound = encodeCollections(all);
    const auto keptOf = [](const std::string& damaged) {
        const ScratchData place;
        writeAll(place.data.root() / "collections.dat", damaged);
        Copy store(place.data);
        store.refresh();
        CHECK_CONTAINS(store.jobs.warnings.at(0), "What could be read of it is kept.");
        CHECK(collectionsOnDisk(place) == store.current());
        CHECK(readAll(place.data.root() / "collections.dat.damaged-1") == damaged);
        return store.current();
    };
    CHECK(keptOf(sound.substr(0, sound.size() - 1)) == all);
    CHECK(keptOf(std::string(sound).replace(0, 16, 16, '\0')) == all);
    Collections rest = all;
    rest.own.erase(2);
    CHECK(keptOf(std::string(sound).replace(sound.find("Second") - 12, 18, 18, '\0')) == rest);
    rest = all;
    rest.hidden = {{13}};
    CHECK(keptOf(sound.substr(0, sound.size() - 7)) == rest);
    rest.hidden = {};
    rest.own.at(3).maps = {{11}};
    CHECK(keptOf(sound.substr(0, sound.find("Third") + 20)) == rest);
}

TEST("collections: on a full disk a damaged file is read, and stays in its place") {
    const ScratchData place;
    const bool full = true;
    const std::string damaged = encodeCollections({{{1, {"First", {{7}}}}}, {}}) + 'x';
    writeAll(place.data.root() / "collections.dat", damaged);
    Copy store(place.onDiskThatFills(full));
    store.refresh();
    CHECK(store.current().own.size() == 1 && readAll(place.data.root() / "collections.dat") == damaged);
}

TEST("collections: damage at any place spares the lists that it misses, and hides no map") {
    Collections all;
    std::uint64_t key = 0;
    const auto nextKey = [&key] { return MapKey{key += 0x9E37'79B9'7F4A'7C15}; };
    for (const char* name : {"Coll 0", "Coll 1", "Coll 2", "Coll 3"})
        all.own[nextKey().value] = {name, {nextKey(), nextKey(), nextKey(), nextKey(), nextKey()}};
    all.hidden = {nextKey(), nextKey(), nextKey()};
    const std::string sound = encodeCollections(all);
    const auto listsLostBy = [&all](const std::string& damaged) {
        Collections kept = decodeCollections(salvageCollections(damaged)).value();
        CHECK(!kept.own.contains(0));
        int lost = std::ranges::includes(kept.hidden, all.hidden) ? 0 : 1;
        for (const auto& [id, collection] : all.own) {
            lost += kept.own[id] == collection ? 0 : 1;
            for (const MapKey map : collection.maps) CHECK(!kept.hidden.contains(map));
        }
        return lost;
    };
    for (std::size_t at = 0; at < sound.size(); ++at) {
        std::string flipped = sound;
        flipped[at] ^= 0x10;
        CHECK(listsLostBy(flipped) <= 1);
        const std::size_t zeros = std::min<std::size_t>(24, sound.size() - at);
        CHECK(listsLostBy(std::string(sound).replace(at, zeros, zeros, '\0')) <= 2);
    }
}

TEST("collections: a damaged file that cannot be replaced or read just now is salvaged later") {
    for (const FileOp refused : {FileOp::Move, FileOp::Open}) {
        ScratchData place;
        const std::filesystem::path file = place.data.root() / "collections.dat";
        writeAll(file, encodeCollections({{{1, {"First", {{7}}}}}, {}}) + 'x');
        bool locked = false;
        place.files.before = [&](FileOp op, const std::filesystem::path& path) {
            locked = locked || op == FileOp::Lock;
            return locked && op == refused && path == file ? Error{Message::verbatim("It is in use.")}
                                                           : Status();
        };
        Copy store(place.data);
        store.refresh();
        place.files.before = [](FileOp, const std::filesystem::path&) { return Status(); };
        store.refresh();
        CHECK_EQ(store.current().own.size(), 1);
        CHECK(std::filesystem::exists(file));
        CHECK(!std::filesystem::exists(place.data.root() / "collections.dat.damaged-2"));
    }
}
