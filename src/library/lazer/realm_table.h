#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "realm_file.h"

namespace koolkey {

// One table of a Realm file, read a column at a time. A column has a value for each row, even after a fault;
// the file says whether they can be trusted. Texts point into the file's bytes.
class RealmTable {
public:
    static constexpr std::size_t kNoRow = SIZE_MAX;
    using Uuid = std::array<std::uint8_t, 16>;

    static bool exists(RealmFile& file, std::string_view name);
    RealmTable(RealmFile& file, std::string_view name);

    std::size_t rowCount() const { return keys_.size(); }
    bool has(std::string_view column);

    std::vector<bool> bools(std::string_view column);
    // A null is 0.
    std::vector<std::int64_t> integers(std::string_view column);
    std::vector<float> floats(std::string_view column);
    // Seconds since 1970.
    std::vector<std::int64_t> times(std::string_view column);
    std::vector<Uuid> uuids(std::string_view column);
    std::vector<std::string_view> texts(std::string_view column);
    std::vector<std::vector<std::string_view>> textLists(std::string_view column);
    // Rows of `target`. A link to nothing is kNoRow, and is left out of a list.
    std::vector<std::size_t> links(std::string_view column, const RealmTable& target);
    std::vector<std::vector<std::size_t>> linkLists(std::string_view column, const RealmTable& target);

private:
    enum class Type : std::uint8_t {
        Integer = 0,
        Bool = 1,
        Text = 2,
        Time = 8,
        Float = 9,
        Link = 12,
        Links = 13,
        Uuid = 17
    };
    struct Leaf {
        RealmNode node;
        std::size_t firstRow = 0;
        std::size_t rows = 0;
    };
    using VisitLeaf = std::function<void(const RealmNode& values, std::size_t firstRow, std::size_t rows)>;
    using VisitList = std::function<void(const RealmNode& values, std::size_t row)>;

    void addCluster(const RealmNode& cluster, std::uint64_t baseKey, int depth);
    std::size_t rowOf(std::uint64_t key) const;
    std::optional<std::size_t> slotOf(std::string_view column, Type type, bool list);
    void forEachLeaf(std::string_view column, Type type, bool list, const VisitLeaf& visit);
    // Rows that a fault leaves unread are `absent`.
    template <class Value, class ValueAt>
    std::vector<Value> valuesOf(std::string_view column, Type type, Value absent, ValueAt valueAt);
    void forEachListLeaf(std::string_view column, Type type, const VisitList& visit);
    void visitList(const RealmNode& node, std::size_t row, int depth, const VisitList& visit);

    RealmFile& file_;
    std::string name_;
    RealmNode spec_;
    std::vector<Leaf> leaves_;
    std::vector<std::uint64_t> keys_;  // Ascending.
};

}  // namespace koolkey
