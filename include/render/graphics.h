#pragma once

#include <memory>
#include <span>
#include <string>
#include "base/folder.h"
#include "base/result.h"
#include "render/typesetter.h"

namespace koolkey {

// An open picture file. It stays on the thread that opened it.
class PictureReader {
public:
    virtual ~PictureReader() = default;
    virtual int width() const = 0;
    virtual int height() const = 0;
    // Fills `pixels` with whole rows of premultiplied 0xAARRGGBB.
    virtual Status readRows(int firstRow, std::span<std::uint32_t> pixels) = 0;
};

// What drawing needs of the system. It is cheap to copy, and any thread may use it.
struct Graphics {
    std::unique_ptr<Typesetter> (*makeTypesetter)() = nullptr;
    // The format is told by the content.
    Result<std::unique_ptr<PictureReader>> (*openPicture)(std::string file) = nullptr;
    // The file has the pixels' colours, and no alpha.
    Result<std::string> (*encodePng)(const Image& image) = nullptr;
    Folder sprites;
};

}  // namespace koolkey
