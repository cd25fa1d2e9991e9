#pragma once

#include <filesystem>
#include <functional>

#include "base/folder.h"
#include "render/graphics.h"

// Any thread may call these.
namespace koolkey {

// Loads any format that the system reads, told by its content. More than 100 megapixels are refused before
// decoding. It gives what scaledToCover() would, without ever holding a large picture whole.
Result<Image> loadImage(const Graphics& graphics, const Folder::File& file, Size size);

// Reads the size without decoding the picture.
Result<Size> imageSize(const Graphics& graphics, const Folder::File& file);

// This is a part of a picture, and the size to scale that part to.
struct ImageCut {
    Rect part;
    Size size;
};
// `choose` is given the size of the whole picture.
Result<Image> loadImage(const Graphics& graphics, const Folder::File& file,
                        const std::function<ImageCut(Size)>& choose);

// Saves it without alpha, as the window would show it.
Status savePng(const Graphics& graphics, const Image& image, const FileSystem& files,
               const std::filesystem::path& path);

}  // namespace koolkey
