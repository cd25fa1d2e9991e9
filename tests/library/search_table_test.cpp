#include "library/search_table.h"

#include "support/harness.h"

using namespace koolkey;

TEST("search table: a later table of about the same size takes an earlier one's memory") {
    const void* earlier = nullptr;
    {
        const SearchTable<int> table(40'000);
        earlier = table.data();
    }
    const SearchTable<char> larger(300'000);
    const SearchTable<double> later(17'000);
    CHECK(larger.data() != earlier);
    CHECK(later.data() == earlier);
}

TEST("search table: tables in use keep their own contents while others grow and go") {
    std::vector<SearchTable<int>> tables(8);
    for (int step = 0; step < 5000; ++step) {
        const int which = step * 5 % 8;
        if (step % 613 == 0) tables[which] = SearchTable<int>();
        tables[which].push_back(which);
    }
    for (int which = 0; which < 8; ++which) {
        CHECK(!tables[which].empty());
        CHECK(tables[which] == SearchTable<int>(tables[which].size(), which));
    }
}
