#pragma once

#include <algorithm>
#include <cstddef>
#include <list>
#include <utility>

namespace koolkey {

// Keeps the values that were used last, and evicts the others. It is meant for about a hundred at most, since
// it compares the keys one by one. A pointer to a value lasts until that goes. Not thread-safe.
template <class Key, class Value>
class LruCache {
public:
    explicit LruCache(std::size_t capacity) : capacity_(capacity) {}

    // Both give null if the key is not there. Only the second counts as a use.
    const Value* peek(const Key& key) const {
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        return found == entries_.end() ? nullptr : &found->second;
    }
    const Value* use(const Key& key) {
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, found);
        return &found->second;
    }

    void put(Key key, Value value) {
        erase(key);
        entries_.emplace_front(std::move(key), std::move(value));
        if (entries_.size() > capacity_) entries_.pop_back();
    }
    void erase(const Key& key) {
        entries_.remove_if([&key](const Entry& entry) { return entry.first == key; });
    }

private:
    using Entry = std::pair<Key, Value>;

    std::size_t capacity_;
    std::list<Entry> entries_;  // The one used last comes first.
};

}  // namespace koolkey
