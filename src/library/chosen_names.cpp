#include "library/chosen_names.h"

#include "chart/generated.h"
#include "chart/osu/osu_writer.h"

namespace koolkey {

std::string ChosenNames::encode() const {
    FieldWriter out = kFormat.begin();
    out.text(title).text(artist);
    return StoredFormat::finish(std::move(out));
}

std::optional<ChosenNames> ChosenNames::read(const Folder::File* file) {
    constexpr std::uint64_t kLargestBytes = 16'384;
    const Result<std::string> bytes = file ? file->read(kLargestBytes) : Error{};
    std::optional<StoredFormat::Opened> opened = bytes ? kFormat.open(*bytes) : std::nullopt;
    if (!opened) return std::nullopt;
    ChosenNames names{osuLineOf(opened->fields.text()), osuLineOf(opened->fields.text())};
    if (opened->fields.failed()) return std::nullopt;
    return names;
}

void ChosenNames::applyTo(ChartInfo& info) const {
    if (info.creator != kGeneratedCreator) return;
    info.title = info.titleUnicode = title;
    info.artist = info.artistUnicode = artist;
    info.setKey.clear();
}

}  // namespace koolkey
