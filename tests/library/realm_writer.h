#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/fields.h"

namespace koolkey::test {

// Writes a Realm file. Its leaves are tiny, so that a few rows make trees with inner nodes.
class RealmWriter {
public:
    using Ref = std::uint64_t;
    using Numbers = std::vector<std::uint64_t>;
    using Texts = std::vector<std::string>;

    struct Column {
        std::string name;
        std::uint64_t type = 0;
        bool list = false;
        std::function<Ref(std::size_t from, std::size_t to)> write;
    };

    // With gaps, and at first in the range that goes wrong if it is read as signed.
    static std::uint64_t keyOf(std::size_t row) { return 128 + 3 * row; }

    Column integers(const std::string& name, const Numbers& values, bool nullable = false) {
        return column(name, 0, values, nullable ? &RealmWriter::nullableLeaf : &RealmWriter::plain);
    }
    Column bools(const std::string& name, const Numbers& values) {
        return column(name, 1, values, &RealmWriter::plain);
    }
    Column texts(const std::string& name, const Texts& values) {
        return column(name, 2, values, &RealmWriter::textLeaf);
    }
    Column times(const std::string& name, const Numbers& values) {
        return column(name, 8, values, &RealmWriter::timeLeaf);
    }
    Column floats(const std::string& name, const std::vector<float>& values) {
        return column(name, 9, values, &RealmWriter::floatLeaf);
    }
    Column uuids(const std::string& name, const Texts& values) {
        return column(name, 17, values, &RealmWriter::uuidLeaf);
    }
    Column links(const std::string& name, Numbers rows) {
        for (std::uint64_t& row : rows) row = keyOf(row) + 1;
        return column(name, 12, rows, &RealmWriter::plain);
    }
    Column linkLists(const std::string& name, std::vector<Numbers> lists) {
        for (Numbers& rows : lists) std::ranges::transform(rows, rows.begin(), keyOf);
        return listColumn(name, 13, lists, &RealmWriter::plain);
    }
    Column textLists(const std::string& name, const std::vector<Texts>& lists) {
        return listColumn(name, 2, lists, &RealmWriter::textLeaf);
    }

    void table(const std::string& name, std::size_t rows, const std::vector<Column>& columns) {
        Numbers types, attributes, slots;
        Texts names;
        for (const Column& each : columns) {
            types.push_back(each.type);
            attributes.push_back(each.list ? 32 : 0);
            names.push_back(each.name);
            slots.push_back(0x30000 + columns.size() - names.size());
        }
        Numbers leaves, offsets;
        for (std::size_t from = 0; from < rows || from == 0; from += kLeafSize) {
            const std::size_t to = std::min(rows, from + kLeafSize);
            Numbers keys;
            for (std::size_t row = from; row < to; ++row) keys.push_back(keyOf(row - from));
            Numbers leaf{node(keys, 0, 8)};
            for (auto each = columns.rbegin(); each != columns.rend(); ++each)
                leaf.push_back(each->write(from, to));
            leaves.push_back(node(leaf, kRefs));
            offsets.push_back(keyOf(from) - keyOf(0));
        }
        if (leaves.size() > 1) leaves.insert(leaves.begin(), {plain(offsets), tagged(1), tagged(rows)});
        const Ref root = leaves.size() > 1 ? node(leaves, kInner | kRefs) : leaves[0];
        const Ref spec = node({plain(types), cells(names, 32), plain(attributes), 0, 0, plain(slots)}, kRefs);
        tableNames_.push_back("class_" + name);
        tables_.push_back(node({spec, tagged(0), root}, kRefs));
    }

    std::string finish(std::uint64_t commit, bool streaming) {
        const Ref top =
            node({cells(tableNames_, 32), node(tables_, kRefs), 1, 0, 0, 0, tagged(commit)}, kRefs);
        FieldWriter header;
        header.number(streaming ? UINT64_MAX : Ref{0}).number(streaming ? Ref{0} : top).raw("T-DB");
        header.number(std::uint32_t{streaming ? 0x00000018U : 0x01001800U});
        bytes_.replace(0, header.bytes().size(), header.bytes());
        if (streaming) bytes_ += FieldWriter().number(top).number(std::uint64_t{0x3034125237E526C8}).bytes();
        return bytes_;
    }

private:
    static constexpr std::size_t kLeafSize = 10;
    static constexpr unsigned kInner = 0x80, kRefs = 0x40, kContext = 0x20, kCells = 0x08, kBytes = 0x10;

    static std::uint64_t tagged(std::uint64_t number) { return number * 2 + 1; }

    template <class Values>
    Column column(const std::string& name, std::uint64_t type, const Values& values,
                  Ref (RealmWriter::*leaf)(const Values&)) {
        return {name, type, false, [=, this](std::size_t from, std::size_t to) {
                    return (this->*leaf)(Values(values.data() + from, values.data() + to));
                }};
    }

    template <class Values>
    Column listColumn(const std::string& name, std::uint64_t type, const std::vector<Values>& lists,
                      Ref (RealmWriter::*leaf)(const Values&)) {
        return {name, type, true, [=, this](std::size_t from, std::size_t to) {
                    Numbers roots;
                    for (; from < to; ++from) {
                        const Values& list = lists[from];
                        Numbers tree{tagged(kLeafSize)};
                        for (std::size_t at = 0; at < list.size(); at += kLeafSize)
                            tree.push_back((this->*leaf)(Values(
                                list.data() + at, list.data() + std::min(list.size(), at + kLeafSize))));
                        tree.push_back(tagged(list.size()));
                        roots.push_back(list.empty()       ? 0
                                        : tree.size() == 3 ? tree[1]
                                                           : node(tree, kInner | kRefs));
                    }
                    return node(roots, kRefs);
                }};
    }

    Ref raw(unsigned flags, std::size_t width, std::size_t count, const std::string& payload) {
        const Ref ref = bytes_.size();
        bytes_ += "AAAA";
        for (const std::size_t byte : {std::size_t{flags | static_cast<unsigned>(std::bit_width(width))},
                                       count >> 16, count >> 8, count})
            bytes_ += static_cast<char>(byte);
        bytes_ += payload;
        bytes_.resize((bytes_.size() + 7) / 8 * 8);
        return ref;
    }

    // In the least width that holds them as signed numbers, unless one is given.
    Ref node(const Numbers& values, unsigned flags, std::size_t width = 0) {
        const auto fits = [&width](std::uint64_t value) {
            return value >> (width >= 8 ? width - 1 : width) == 0;
        };
        if (width == 0) {
            while (width < 64 && !std::ranges::all_of(values, fits))
                width = std::max<std::size_t>(1, width * 2);
        }
        std::string payload((values.size() * width + 7) / 8, '\0');
        for (std::size_t bit = 0; bit < values.size() * width; ++bit) {
            if (values[bit / width] >> bit % width & 1)
                payload[bit / 8] = static_cast<char>(payload[bit / 8] | 1 << bit % 8);
        }
        return raw(flags, width, values.size(), payload);
    }

    Ref plain(const Numbers& values) { return node(values, 0); }
    Ref blob(const std::string& bytes) { return raw(kBytes, 1, bytes.size(), bytes); }

    Ref cells(const Texts& texts, std::size_t width) {
        std::string payload;
        for (const std::string& text : texts)
            payload += text + std::string(width - 1 - text.size(), '\0') +
                       static_cast<char>(width - 1 - text.size());
        return raw(kCells, width, texts.size(), payload);
    }

    Ref textLeaf(const Texts& texts) {
        std::size_t longest = 0;
        for (const std::string& text : texts) longest = std::max(longest, text.size());
        if (longest <= 15) return cells(texts, 16);
        Numbers numbers;
        std::string joined;
        for (const std::string& text : texts) {
            joined += text + '\0';
            numbers.push_back(longest <= 63 ? joined.size() : blob(text + '\0'));
        }
        return longest <= 63 ? node({plain(numbers), blob(joined)}, kRefs) : node(numbers, kRefs | kContext);
    }

    Ref nullableLeaf(const Numbers& values) {
        Numbers nullable{INT32_MAX};
        nullable.insert(nullable.end(), values.begin(), values.end());
        return plain(nullable);
    }

    Ref timeLeaf(const Numbers& seconds) {
        return node({nullableLeaf(seconds), plain(Numbers(seconds.size()))}, kRefs);
    }

    Ref floatLeaf(const std::vector<float>& values) {
        FieldWriter payload;
        for (const float value : values) payload.number(value);
        return raw(kCells, sizeof(float), values.size(), payload.bytes());
    }

    Ref uuidLeaf(const Texts& values) {
        std::string payload;
        for (std::size_t i = 0; i < values.size(); ++i)
            payload += std::string(i % 8 == 0 ? 1 : 0, '\0') + values[i];
        return raw(kCells, 1, payload.size(), payload);
    }

    std::string bytes_ = std::string(24, '\0');
    Texts tableNames_;
    Numbers tables_;
};

}  // namespace koolkey::test
