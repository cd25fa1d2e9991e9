#pragma once

#include <filesystem>
#include <functional>

#include "base/folder.h"
#include "render/image.h"

// Any thread may call these.
namespace koolkey {

// Any format that Windows reads, told by content. More than 100 megapixels are refused before decoding.
Result<Image> loadImage(const Folder::File& file);
// As scaledToCover(loadImage(file), size), without ever holding a large picture whole. For backgrounds.
Result<Image> loadImage(const Folder::File& file, Size size);

// Without decoding it.
Result<Size> imageSize(const Folder::File& file);

// A part of a picture, and the size to scale that part to.
struct ImageCut {
    Rect part;
    Size size;
};
// `choose` is given the size of the whole picture.
Result<Image> loadImage(const Folder::File& file, const std::function<ImageCut(Size)>& choose);

// Without alpha, as the window would show it.
Status savePng(const Image& image, const FileSystem& files, const std::filesystem::path& path);

}  // namespace koolkey
