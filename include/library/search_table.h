#pragma once

#include <cstddef>
#include <vector>

namespace koolkey {

// Blocks are kept by size for the next search. Given back to Wine's heap at each keystroke, they leave holes
// that small blocks spoil, and the process grows. A std::pmr pool would take the exe past its size limit.
void* takeSearchBlock(std::size_t bytes);
void keepSearchBlock(void* block, std::size_t bytes) noexcept;

template <class T>
struct SearchAllocator {
    using value_type = T;

    SearchAllocator() = default;
    template <class Other>
    explicit SearchAllocator(const SearchAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(takeSearchBlock(bytesOf(count))); }
    void deallocate(T* block, std::size_t count) noexcept {
        keepSearchBlock(static_cast<void*>(block), bytesOf(count));
    }
    bool operator==(const SearchAllocator&) const = default;

private:
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some tables hold pointers.
    static std::size_t bytesOf(std::size_t count) { return count * sizeof(T); }
};

template <class T>
using SearchTable = std::vector<T, SearchAllocator<T>>;

}  // namespace koolkey
