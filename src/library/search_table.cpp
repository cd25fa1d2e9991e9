#include "library/search_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <new>
#include <utility>

namespace koolkey {
namespace {

struct KeptBlock {
    KeptBlock* next;
};

// One chain for each power of two. They last as long as the process.
struct KeptBlocks {
    std::mutex mutex;
    std::array<KeptBlock*, 64> chains{};
};

KeptBlocks& keptBlocks() {
    static KeptBlocks blocks;
    return blocks;
}

std::size_t chainFor(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width(std::max(bytes, sizeof(KeptBlock)) - 1));
}

}  // namespace

void* takeSearchBlock(std::size_t bytes) {
    const std::size_t size = chainFor(bytes);
    const std::scoped_lock lock(keptBlocks().mutex);
    KeptBlock*& chain = keptBlocks().chains[size];
    if (chain == nullptr) return ::operator new(std::size_t{1} << size);
    return std::exchange(chain, chain->next);
}

void keepSearchBlock(void* block, std::size_t bytes) noexcept {
    const std::scoped_lock lock(keptBlocks().mutex);
    KeptBlock*& chain = keptBlocks().chains[chainFor(bytes)];
    chain = new (block) KeptBlock{chain};
}

}  // namespace koolkey
