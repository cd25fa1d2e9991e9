#include "app/background.h"

#include "render/generated_art.h"
#include "render/image_file.h"

namespace koolkey {

Background loadBackground(const Graphics& graphics, const Folder& set, const std::string& file,
                          const std::string& title, Size size) {
    const Folder::File* found = set.find(file, {".jpg", ".png", ".jpeg"});
    if (!found) return {generatedBackdrop(title, size)};
    Result<Image> loaded = loadImage(graphics, *found, size);
    if (loaded) return {std::move(*loaded), false};
    return {generatedBackdrop(title, size), true, named(found->name, loaded.error().message)};
}

}  // namespace koolkey
