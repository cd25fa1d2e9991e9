#include "app/screenshots.h"

#include <algorithm>
#include <cstring>

#include "app/widgets/dates.h"
#include "base/date.h"
#include "base/fields.h"
#include "base/message.h"
#include "base/storable_name.h"

namespace koolkey {
namespace {

// Canvas::toImage() would clear the memory first.
Image copyOfWindow(const BackBuffer& buffer) {
    const Size size = buffer.size();
    std::vector<std::uint32_t> pixels;
    pixels.reserve(static_cast<std::size_t>(size.width) * size.height);
    for (int y = 0; y < size.height; ++y)
        pixels.insert(pixels.end(), buffer.canvas().row(y), buffer.canvas().row(y) + size.width);
    return {size, std::move(pixels)};
}

// It has 24 bits a pixel, since programs disagree on what a fourth byte means.
std::string packedDibOf(const Image& image) {
    constexpr std::uint32_t kHeaderBytes = 40;
    const std::size_t rowBytes = (static_cast<std::size_t>(image.width()) * 3 + 3) / 4 * 4;
    FieldWriter header;
    header.number(kHeaderBytes).number<std::int32_t>(image.width()).number<std::int32_t>(image.height());
    header.number<std::uint16_t>(1).number<std::uint16_t>(24);
    std::string dib = header.take();
    dib.resize(kHeaderBytes + rowBytes * image.height());
    for (int y = 0; y < image.height(); ++y) {
        char* to = dib.data() + kHeaderBytes + rowBytes * (image.height() - 1 - y);
        for (int x = 0; x < image.width(); ++x, to += 3) std::memcpy(to, image.row(y) + x, 3);
    }
    return dib;
}

// Gives such as "2026-03-07 18.30 Playing - Artist - Title [Hard]".
std::string screenshotStem(std::string title) {
    constexpr std::size_t kLongestStem = 110;
    std::string date = isoDateText(dateNow());
    std::ranges::replace(date, ':', '.');
    if (const std::size_t colon = title.find(": "); colon != std::string::npos) title.replace(colon, 1, " -");
    return storablePrefix(date + ' ' + (title.empty() ? "Koolkey" : title), kLongestStem);
}

Result<std::string> saveScreenshot(const DataFolder& data, const std::string& stem,
                                   const Result<std::string>& png) {
    const std::filesystem::path folder = data.root() / "screenshots";
    std::string name = stem + ".png";
    for (int number = 2; data.files().exists(folder / pathFromUtf8(name)); ++number)
        name = stem + " (" + std::to_string(number) + ").png";
    const Status saved = png ? data.save(folder / pathFromUtf8(name), *png) : png.error();
    if (!saved) return Error{msg("screenshot.failed", utf8(folder), saved.error().message)};
    return utf8(folder);
}

}  // namespace

void Screenshots::take(const BackBuffer& buffer, const std::string& title) {
    // Each holds megabytes until it is saved.
    constexpr int kMostWaiting = 6;
    if (waiting_ == kMostWaiting) return shell_.notices.tell(tr("screenshot.busy"));
    ++waiting_;
    const auto work = [image = shared(copyOfWindow(buffer)), stem = screenshotStem(title), data = data_,
                       encode = shell_.graphics.encodePng,
                       copy = shell_.machine.pictureCopier()](Job&) -> Result<Message> {
        const bool copied = copy(packedDibOf(*image));
        const Result<std::string> folder = saveScreenshot(data, stem, encode(*image));
        if (!folder) return folder.error();
        return copied ? msg("screenshot.saved", *folder) : msg("screenshot.saved_only", *folder);
    };
    saving_.add(work, [this](const Result<Message>& news) {
        --waiting_;
        news ? shell_.notices.tell(*news) : shell_.notices.warn(news.error().message);
    });
}

}  // namespace koolkey
