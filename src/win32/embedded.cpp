#include "win32/embedded.h"

#include <windows.h>

namespace koolkey {
namespace {

// A file's index is its resource number; those start at 1.
constexpr std::string_view kEmbeddedNames[] = {
    "",
#include "embedded_names.inc"
};

std::string_view resourceBytes(std::size_t number) {
    HRSRC found = FindResourceW(nullptr, MAKEINTRESOURCEW(number), RT_RCDATA);
    HGLOBAL loaded = found ? LoadResource(nullptr, found) : nullptr;
    if (!loaded) return {};
    return {static_cast<const char*>(LockResource(loaded)), SizeofResource(nullptr, found)};
}

}  // namespace

const EmbeddedFiles& embeddedFiles() {
    static const EmbeddedFiles all = [] {
        std::map<std::string, std::string_view> files;
        for (std::size_t number = 1; number < std::size(kEmbeddedNames); ++number)
            files.emplace(kEmbeddedNames[number], resourceBytes(number));
        return EmbeddedFiles(std::move(files));
    }();
    return all;
}

}  // namespace koolkey
