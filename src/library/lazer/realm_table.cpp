#include "realm_table.h"

#include <algorithm>

#include "base/fields.h"
#include "library/lazer/lazer_database.h"

namespace koolkey {
namespace {

// Seven levels of 256 children hold every key there can be.
constexpr int kDeepestRealmTree = 7;
constexpr std::uint64_t kRealmElementCost = 16;

Error unknownRealmLayout(const std::string& what) {
    return {msg("lazer.unknown_layout", what)};
}

std::string_view withoutFinalZero(std::string_view text) {
    return text.substr(0, text.empty() ? 0 : text.size() - 1);
}

void appendShortTexts(RealmFile& file, const RealmNode& node, std::vector<std::string_view>& texts) {
    if (!file.require(node.kind == RealmNode::Kind::Cells)) return;
    for (std::size_t i = 0; i < node.count; ++i) {
        const std::string_view cell = node.payload.substr(i * node.width, node.width);
        const std::size_t unused = cell.empty() ? 0 : static_cast<std::uint8_t>(cell.back());
        file.require(unused <= cell.size());
        texts.push_back(withoutFinalZero(cell.substr(0, cell.size() - unused)));
    }
}

void appendMediumTexts(RealmFile& file, const RealmNode& node, std::vector<std::string_view>& texts) {
    const RealmNode ends = file.child(node, 0);
    const std::string_view bytes = file.child(node, 1).payload;
    if (!file.spend(ends.count * kRealmElementCost)) return;
    for (std::size_t i = 0, start = 0; i < ends.count; ++i) {
        const std::uint64_t end = file.number(ends, i);
        if (!file.require(start <= end && end <= bytes.size())) return;
        texts.push_back(withoutFinalZero(bytes.substr(start, end - start)));
        start = end;
    }
}

// A null text is an empty one.
void appendRealmTexts(RealmFile& file, const RealmNode& node, std::vector<std::string_view>& texts) {
    if (!file.spend(node.count * kRealmElementCost)) return;
    if (!node.hasRefs) return appendShortTexts(file, node, texts);
    if (!node.context) return appendMediumTexts(file, node, texts);
    for (std::size_t i = 0; i < node.count; ++i) {
        const std::uint64_t ref = file.number(node, i);
        texts.push_back(ref == 0 ? std::string_view() : withoutFinalZero(file.node(ref).payload));
    }
}

std::optional<std::size_t> placeOfRealmName(RealmFile& file, const RealmNode& names, std::string_view name) {
    std::vector<std::string_view> texts;
    appendRealmTexts(file, names, texts);
    const auto found = std::ranges::find(texts, name);
    if (found == texts.end()) return std::nullopt;
    return static_cast<std::size_t>(found - texts.begin());
}

std::optional<std::size_t> placeOfRealmTable(RealmFile& file, std::string_view name) {
    return placeOfRealmName(file, file.child(file.top(), 0), "class_" + std::string(name));
}

}  // namespace

bool RealmTable::exists(RealmFile& file, std::string_view name) {
    return placeOfRealmTable(file, name).has_value();
}

RealmTable::RealmTable(RealmFile& file, std::string_view name) : file_(file), name_(name) {
    const std::optional<std::size_t> place = placeOfRealmTable(file, name);
    if (!place) {
        file.fail(unknownRealmLayout(name_));
        return;
    }
    const RealmNode table = file.child(file.child(file.top(), 1), *place);
    spec_ = file.child(table, 0);
    addCluster(file.child(table, 2), 0, 0);
}

void RealmTable::addCluster(const RealmNode& cluster, std::uint64_t baseKey, int depth) {
    const std::uint64_t first = file_.number(cluster, 0);
    if (cluster.inner) {
        constexpr std::size_t kFirstChild = 3;
        const RealmNode offsets = first == 0 ? RealmNode{} : file_.node(first);
        const std::uint64_t height = file_.number(cluster, 1) >> 1;
        file_.require(depth < kDeepestRealmTree && height <= kDeepestRealmTree);
        for (std::size_t i = 0; i + kFirstChild < cluster.count && !file_.failed(); ++i) {
            const std::uint64_t offset =
                first == 0 ? std::uint64_t{i} << 8 * height : file_.number(offsets, i);
            addCluster(file_.child(cluster, i + kFirstChild), baseKey + offset, depth + 1);
        }
        return;
    }
    const bool numberedInOrder = first % 2 == 1;
    const RealmNode keys = numberedInOrder ? RealmNode{} : file_.node(first);
    const std::uint64_t rows = numberedInOrder ? first >> 1 : keys.count;
    if (rows > kMostLazerRows - keys_.size()) {
        return file_.fail({msg("lazer.too_large")});
    }
    if (rows == 0 || !file_.spend(rows * kRealmElementCost)) return;
    leaves_.push_back({cluster, keys_.size(), rows});
    for (std::size_t i = 0; i < rows; ++i) {
        const std::uint64_t key = baseKey + (numberedInOrder ? i : file_.number(keys, i));
        file_.require(keys_.empty() || keys_.back() < key);
        keys_.push_back(key);
    }
}

bool RealmTable::has(std::string_view column) {
    return placeOfRealmName(file_, file_.child(spec_, 1), column).has_value();
}

std::size_t RealmTable::rowOf(std::uint64_t key) const {
    const auto found = std::ranges::lower_bound(keys_, key);
    return found != keys_.end() && *found == key ? static_cast<std::size_t>(found - keys_.begin()) : kNoRow;
}

std::optional<std::size_t> RealmTable::slotOf(std::string_view column, Type type, bool list) {
    constexpr std::uint64_t kListAttribute = 32;
    if (const std::optional<std::size_t> place = placeOfRealmName(file_, file_.child(spec_, 1), column)) {
        const auto stored = static_cast<Type>(file_.number(file_.child(spec_, 0), *place));
        const bool isList = (file_.number(file_.child(spec_, 2), *place) & kListAttribute) != 0;
        if ((stored == Type::Links ? Type::Link : stored) == type && isList == list)
            return file_.number(file_.child(spec_, 5), *place) & 0xFFFF;
    }
    file_.fail(unknownRealmLayout(name_ + '.' + std::string(column)));
    return std::nullopt;
}

void RealmTable::forEachLeaf(std::string_view column, Type type, bool list, const VisitLeaf& visit) {
    const std::optional<std::size_t> slot = slotOf(column, type, list);
    for (const Leaf& leaf : leaves_) {
        if (file_.failed()) return;
        visit(file_.child(leaf.node, 1 + *slot), leaf.firstRow, leaf.rows);
    }
}

void RealmTable::forEachListLeaf(std::string_view column, Type type, const VisitList& visit) {
    forEachLeaf(column, type, true, [&](const RealmNode& lists, std::size_t firstRow, std::size_t rows) {
        file_.require(lists.count == rows);
        for (std::size_t i = 0; i < rows; ++i) {
            if (const std::uint64_t ref = file_.number(lists, i))
                visitList(file_.node(ref), firstRow + i, 0, visit);
        }
    });
}

void RealmTable::visitList(const RealmNode& node, std::size_t row, int depth, const VisitList& visit) {
    if (!file_.require(depth <= kDeepestRealmTree)) return;
    if (!node.inner) return visit(node, row);
    for (std::size_t i = 1; i + 1 < node.count && !file_.failed(); ++i)
        visitList(file_.child(node, i), row, depth + 1, visit);
}

template <class Value, class ValueAt>
std::vector<Value> RealmTable::valuesOf(std::string_view column, Type type, Value absent, ValueAt valueAt) {
    std::vector<Value> values(rowCount(), absent);
    forEachLeaf(column, type, false, [&](const RealmNode& node, std::size_t firstRow, std::size_t rows) {
        for (std::size_t i = 0; i < rows; ++i) values[firstRow + i] = valueAt(node, rows, i);
    });
    return values;
}

std::vector<bool> RealmTable::bools(std::string_view column) {
    return valuesOf(column, Type::Bool, false, [&](const RealmNode& node, std::size_t rows, std::size_t i) {
        return file_.require(node.count == rows) && file_.number(node, i) == 1;
    });
}

std::vector<std::int64_t> RealmTable::integers(std::string_view column) {
    const auto valueAt = [&](const RealmNode& node, std::size_t rows, std::size_t i) -> std::int64_t {
        if (node.count == rows) return file_.signedNumber(node, i);
        // A column that may be null starts with the value that stands for that.
        if (!file_.require(node.count == rows + 1)) return 0;
        const std::int64_t value = file_.signedNumber(node, i + 1);
        return value == file_.signedNumber(node, 0) ? 0 : value;
    };
    return valuesOf(column, Type::Integer, std::int64_t{0}, valueAt);
}

std::vector<float> RealmTable::floats(std::string_view column) {
    return valuesOf(column, Type::Float, 0.0F, [&](const RealmNode& node, std::size_t rows, std::size_t i) {
        if (!file_.require(node.payload.size() == rows * sizeof(float))) return 0.0F;
        return numberAt<float>(node.payload.data() + i * sizeof(float));
    });
}

std::vector<std::int64_t> RealmTable::times(std::string_view column) {
    std::vector<std::int64_t> values(rowCount());
    forEachLeaf(column, Type::Time, false,
                [&](const RealmNode& node, std::size_t firstRow, std::size_t rows) {
                    const RealmNode seconds = file_.child(node, 0);
                    file_.require(seconds.count == rows + 1);
                    const std::int64_t null = file_.signedNumber(seconds, 0);
                    for (std::size_t i = 0; i < rows; ++i) {
                        const std::int64_t time = file_.signedNumber(seconds, i + 1);
                        values[firstRow + i] = time == null ? 0 : time;
                    }
                });
    return values;
}

std::vector<RealmTable::Uuid> RealmTable::uuids(std::string_view column) {
    // A byte of null flags stands before every eight values.
    const auto offsetOf = [](std::size_t i) { return i / 8 + 1 + i * sizeof(Uuid); };
    return valuesOf(column, Type::Uuid, Uuid{}, [&](const RealmNode& node, std::size_t, std::size_t i) {
        if (!file_.require(node.payload.size() >= offsetOf(i) + sizeof(Uuid))) return Uuid{};
        return numberAt<Uuid>(node.payload.data() + offsetOf(i));
    });
}

std::vector<std::string_view> RealmTable::texts(std::string_view column) {
    std::vector<std::string_view> values;
    values.reserve(rowCount());
    forEachLeaf(column, Type::Text, false,
                [&](const RealmNode& node, std::size_t firstRow, std::size_t rows) {
                    appendRealmTexts(file_, node, values);
                    file_.require(values.size() == firstRow + rows);
                });
    values.resize(rowCount());
    return values;
}

std::vector<std::vector<std::string_view>> RealmTable::textLists(std::string_view column) {
    std::vector<std::vector<std::string_view>> lists(rowCount());
    forEachListLeaf(column, Type::Text, [&](const RealmNode& node, std::size_t row) {
        appendRealmTexts(file_, node, lists[row]);
    });
    return lists;
}

std::vector<std::size_t> RealmTable::links(std::string_view column, const RealmTable& target) {
    return valuesOf(column, Type::Link, kNoRow, [&](const RealmNode& node, std::size_t rows, std::size_t i) {
        const std::int64_t keyPlusOne = file_.require(node.count == rows) ? file_.signedNumber(node, i) : 0;
        return keyPlusOne > 0 ? target.rowOf(static_cast<std::uint64_t>(keyPlusOne - 1)) : kNoRow;
    });
}

std::vector<std::vector<std::size_t>> RealmTable::linkLists(std::string_view column,
                                                            const RealmTable& target) {
    std::vector<std::vector<std::size_t>> lists(rowCount());
    forEachListLeaf(column, Type::Link, [&](const RealmNode& node, std::size_t row) {
        if (!file_.spend(node.count * kRealmElementCost)) return;
        for (std::size_t i = 0; i < node.count; ++i) {
            const std::size_t linked = target.rowOf(static_cast<std::uint64_t>(file_.signedNumber(node, i)));
            if (linked != kNoRow) lists[row].push_back(linked);
        }
    });
    return lists;
}

}  // namespace koolkey
