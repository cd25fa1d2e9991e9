#include "store/fixtures.h"
#include "store/shelf_store.h"
#include "support/manual_jobs.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

using ShelfChange = Shelves::Change::Kind;

struct Copy {
    explicit Copy(const DataFolder& data) : store(jobs, saver, data) {}

    const Shelves& shelves() const { return *store.shelves(); }
    // Returns whether that changed anything.
    bool refresh() {
        const auto before = store.shelves();
        store.refresh();
        return jobs.drain() && store.shelves() != before;
    }

    ManualJobs jobs;
    Saver saver{jobs, {}};
    ShelfStore store;
};

bool changeAndSave(Copy& copy, Shelves::Change change) {
    copy.store.change(std::move(change));
    return copy.jobs.drain() && copy.saver.allSaved();
}

Shelves shelvesOnDisk(const ScratchData& place) {
    return *decodeShelves(readAll(place.data.root() / "collections.dat"));
}

}  // namespace

TEST("shelves: the version 1 sample opens, and no cut of it does") {
    const std::string sample = readAll(sourcePath("tests/samples/shelves/version-1.dat"));
    const Shelves expected{{{5, {"잭 practice", {{7}, {9}}}}}, {{11}}};
    CHECK(decodeShelves(sample) == expected);
    CHECK(encodeShelves(expected) == sample);
    for (std::size_t size = 0; size < sample.size(); ++size)
        CHECK(!decodeShelves(withMendedChecksum(sample.substr(0, size))));
}

TEST("shelves: two copies keep each other's changes") {
    const ScratchData place;
    Copy a(place.data);
    Copy b(place.data);
    const Warnings& warnings = a.jobs.warnings;
    REQUIRE(changeAndSave(a, {ShelfChange::Make, 1, "One", {{7}, {8}}}));
    REQUIRE(changeAndSave(b, {ShelfChange::Make, 2, "Two", {{7}}}));
    REQUIRE(changeAndSave(a, {ShelfChange::Rename, 1, "First"}) &&
            changeAndSave(a, {ShelfChange::Hide, 0, "", {{3}, {4}}}));
    REQUIRE(changeAndSave(b, {ShelfChange::Remove, 1, "", {{7}}}) &&
            changeAndSave(b, {ShelfChange::Show, 0, "", {{3}}}));
    REQUIRE(changeAndSave(a, {ShelfChange::Delete, 2}) && changeAndSave(b, {ShelfChange::Add, 2, "", {{9}}}));
    const Shelves expected{{{1, {"First", {{8}}}}}, {{4}}};
    CHECK(shelvesOnDisk(place) == expected);
    CHECK(!a.refresh() && a.shelves() == expected && b.shelves() == expected && warnings.empty());
}

TEST("shelves: changes that could not be saved stay in force, and are saved with the next") {
    const ScratchData place;
    bool full = true;
    Copy store(place.onDiskThatFills(full));
    CHECK(!changeAndSave(store, {ShelfChange::Hide, 0, "", {{1}}}));
    Copy other(place.data);
    REQUIRE(changeAndSave(other, {ShelfChange::Hide, 0, "", {{2}}}));
    CHECK(store.refresh() && store.shelves().hidden.size() == 2);
    full = false;
    REQUIRE(changeAndSave(store, {ShelfChange::Hide, 0, "", {{3}}}));
    CHECK_EQ(shelvesOnDisk(place).hidden.size(), 3);
}

TEST("shelves: a damaged file is set aside by the next save, and a newer one is never written") {
    for (const std::string bytes : {"KoolkeyC\x7F   and more", "rubbish"}) {
        const ScratchData place;
        const bool newer = bytes != "rubbish";
        writeAll(place.data.root() / "collections.dat", bytes);
        Copy store(place.data);
        const Warnings& warnings = store.jobs.warnings;
        CHECK(!store.refresh() && !store.refresh());
        REQUIRE(warnings.size() == 1);
        CHECK_CONTAINS(warnings[0], newer ? "newer" : "damaged");
        CHECK_EQ(static_cast<bool>(changeAndSave(store, {ShelfChange::Hide, 0, "", {{1}}})), !newer);
        CHECK_EQ(readAll(place.data.root() / (newer ? "collections.dat" : "collections.dat.damaged-1")),
                 bytes);
    }
}
