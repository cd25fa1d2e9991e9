#include "store/stored_format.h"

#include <algorithm>

#include "archive/crc32.h"

namespace koolkey {

FieldWriter StoredFormat::begin() const {
    FieldWriter writer;
    writer.raw(signature).number(version);
    return writer;
}

std::string StoredFormat::finish(FieldWriter writer) {
    return writer.number(zipCrc32(writer.bytes())).take();
}

bool StoredFormat::isNewer(std::string_view file) const {
    FieldReader reader(file);
    return reader.raw(signature.size()) == signature && reader.number<std::uint32_t>() > version;
}

std::optional<StoredFormat::Opened> StoredFormat::open(std::string_view file) const {
    if (file.size() < sizeof(std::uint32_t)) return std::nullopt;
    const std::string_view checked = file.substr(0, file.size() - sizeof(std::uint32_t));
    FieldReader reader(checked);
    if (reader.raw(signature.size()) != signature) return std::nullopt;
    const auto written = reader.number<std::uint32_t>();
    if (written < 1 || written > version ||
        zipCrc32(checked) != numberAt<std::uint32_t>(file.data() + checked.size())) {
        return std::nullopt;
    }
    return Opened{written, reader};
}

void StoredFormat::salvage(std::string_view file, const std::function<void(Opened&)>& take) const {
    // Rubbish that reads as the size of a text must not have the rest of the file copied.
    constexpr std::size_t kLargestItemBytes = 1 << 20;
    FieldReader head(file);
    head.raw(signature.size());
    const auto written = head.number<std::uint32_t>();
    for (std::size_t at = signature.size() + 2 * sizeof(std::uint32_t); at < file.size();) {
        Opened item{written >= 1 && written <= version ? written : version,
                    FieldReader(file.substr(at, kLargestItemBytes))};
        take(item);
        const auto end = item.fields.failed() ? 0 : item.fields.raw(0).data() - file.data();
        at = std::max(at + 1, static_cast<std::size_t>(end));
    }
}

}  // namespace koolkey
