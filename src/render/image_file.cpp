#include "render/image_file.h"

#include "render/image.h"

namespace koolkey {
namespace {

constexpr std::uint64_t kLargestPictureFile = 128 * kMegabyte;
constexpr int kPixelsPerStrip = 1 << 18;

Result<std::unique_ptr<PictureReader>> openPicture(const Graphics& graphics, const Folder::File& file) {
    Result<std::string> bytes = file.read(kLargestPictureFile);
    if (!bytes) return bytes.error();
    return graphics.openPicture(std::move(*bytes));
}

Result<Image> readScaled(PictureReader& reader, const Rect& part, Size size) {
    if (part == Rect::of(size) && size.width == reader.width()) {
        Image image(size);
        const Status read = reader.readRows(0, {image.row(0), image.row(size.height)});
        return read ? Result<Image>(std::move(image)) : read.error();
    }
    Image strip({reader.width(), std::max(1, kPixelsPerStrip / reader.width())});
    int stripTop = 0;
    int stripEnd = 0;
    Status status;
    const auto rowAt = [&](int y) {
        if (y >= stripEnd) {
            stripTop = y;
            stripEnd = std::min(y + strip.height(), part.bottom());
            if (status) status = reader.readRows(y, {strip.row(0), strip.row(stripEnd - y)});
        }
        return strip.row(y - stripTop);
    };
    Image image = scaledRows(rowAt, part, size);
    return status ? Result<Image>(std::move(image)) : status.error();
}

}  // namespace

Result<Image> loadImage(const Graphics& graphics, const Folder::File& file,
                        const std::function<ImageCut(Size)>& choose) {
    const auto opened = openPicture(graphics, file);
    if (!opened) return opened.error();
    PictureReader& reader = **opened;
    const ImageCut cut = choose({reader.width(), reader.height()});
    return readScaled(reader, cut.part, cut.size);
}

Result<Image> loadImage(const Graphics& graphics, const Folder::File& file, Size size) {
    const auto opened = openPicture(graphics, file);
    if (!opened) return opened.error();
    PictureReader& reader = **opened;
    reader.shrinkToward(size);
    return readScaled(reader, coveringPart({reader.width(), reader.height()}, size), size);
}

Result<Size> imageSize(const Graphics& graphics, const Folder::File& file) {
    const auto opened = openPicture(graphics, file);
    if (!opened) return opened.error();
    return Size{(*opened)->width(), (*opened)->height()};
}

Status savePng(const Graphics& graphics, const Image& image, const FileSystem& files,
               const std::filesystem::path& path) {
    const Result<std::string> file = graphics.encodePng(image);
    return file ? files.write(path, *file) : file.error();
}

}  // namespace koolkey
