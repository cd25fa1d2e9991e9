#include "base/lru_cache.h"

#include "support/harness.h"

using namespace koolkey;

TEST("a full cache evicts what was used longest ago, and a peek is no use") {
    LruCache<char, int> cache(2);
    cache.put('a', 1);
    cache.put('b', 2);
    CHECK(cache.use('a') && cache.peek('b'));
    cache.put('c', 3);
    CHECK(!cache.peek('b') && !cache.use('b'));
    cache.put('c', 4);
    CHECK(*cache.peek('a') == 1 && *cache.peek('c') == 4);
    cache.erase('c');
    CHECK(!cache.peek('c'));
}
