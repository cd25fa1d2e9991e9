#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "chart/map_key.h"

namespace koolkey {

// Numbers filed under map keys, any count of them a key. Song select asks about tens of thousands of maps in
// one frame, for which the standard containers' scattered nodes are too slow.
class MapKeyIndex {
public:
    MapKeyIndex() : MapKeyIndex(32) {}
    // It grows if more are added.
    explicit MapKeyIndex(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 2)) {}

    void add(MapKey key, std::size_t number) {
        if (2 * ++count_ > slots_.size()) {
            for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (slot.used) put(slot);
            }
        }
        put({key, static_cast<std::uint32_t>(number), true});
    }

    // In no particular order. False if the key has none.
    template <class Visit>
    bool forEachOf(MapKey key, Visit visit) const {
        bool any = false;
        const std::size_t last = slots_.size() - 1;
        for (std::size_t at = home(key) & last; slots_[at].used; at = (at + 1) & last) {
            if (slots_[at].key.value != key.value) continue;
            visit(std::size_t{slots_[at].number});
            any = true;
        }
        return any;
    }

    std::optional<std::size_t> find(MapKey key) const {
        std::optional<std::size_t> found;
        forEachOf(key, [&found](std::size_t number) { found = number; });
        return found;
    }

private:
    struct Slot {
        MapKey key;
        std::uint32_t number = 0;
        bool used = false;
    };

    static std::size_t home(MapKey key) {
        return static_cast<std::size_t>(key.value * 0x9E3779B97F4A7C15 >> 32);
    }

    void put(const Slot& slot) {
        const std::size_t last = slots_.size() - 1;
        std::size_t at = home(slot.key) & last;
        while (slots_[at].used) at = (at + 1) & last;
        slots_[at] = slot;
    }

    std::vector<Slot> slots_;  // A power of two, and at most half full.
    std::size_t count_ = 0;
};

}  // namespace koolkey
