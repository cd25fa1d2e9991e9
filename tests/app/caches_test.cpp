#include "app/rig/rig.h"
#include "library/song_index.h"
#include "plays/history_format.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

template <class T>
void checkCachePolicy(const CacheFormat<T>& format, const T& content) {
    CacheFormat<T> stale = format;
    ++stale.derivedBy;
    CacheFormat<T> newer = format;
    ++newer.stored.version;
    struct Case {
        const char* name;
        std::optional<std::string> bytes;
        bool loads;
        const char* warning;
        bool overwritten;
    };
    const std::string sound = format.encode(content);
    for (const Case& each :
         {Case{"sound", sound, true, nullptr, true}, Case{"absent", std::nullopt, false, nullptr, true},
          Case{"unreadable", sound, false, "in use", false},
          Case{"damaged", sound.substr(1), false, "set aside", true},
          Case{"newer", newer.encode(content), false, "newer", false},
          Case{"stale", stale.encode(content), format.markStale != nullptr, nullptr, true}}) {
        ScratchData place;
        const std::filesystem::path path = place.data.root() / format.name;
        if (each.bytes) writeAll(path, *each.bytes);
        if (std::string_view(each.name) == "unreadable")
            place.files.before = [](FileOp op, const auto&) {
                return op == FileOp::Open ? Error{Message::verbatim("It is in use.")} : Status();
            };
        CacheFile<T> file(place.data, format);
        Warnings warnings;
        CHECK_EQ(file.load(warnings).size(), each.loads ? content.size() : 0);
        CHECK_EQ(file.save({}, warnings), each.overwritten);
        CHECK(readAll(path) == (each.overwritten ? format.encode({}) : *each.bytes));
        REQUIRE(warnings.size() == (each.warning ? 1 : 0));
        if (each.warning) CHECK_CONTAINS(warnings[0], each.warning);
    }
}

}  // namespace

TEST("caches: each index treats an absent, unreadable, damaged, newer and stale file alike") {
    checkCachePolicy(kSongCache, {{"folder/", {.stamp = 1}}});
    checkCachePolicy(kLagCache, {{{7}, {11, 18.5}}});
    checkCachePolicy(kOsrCache,
                     {{3, {.refusal = msg("replay.keys_unreadable", msg("archive.data_too_large", 64))}}});
}
