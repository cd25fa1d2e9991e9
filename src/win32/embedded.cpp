#include "win32/embedded.h"

#include <windows.h>

namespace koolkey {
namespace {

// A file's index is its resource number; those start at 1.
constexpr std::string_view kEmbeddedNames[] = {
    "",
#include "embedded_names.inc"
};

}  // namespace

const EmbeddedFiles& embeddedFiles() {
    static const EmbeddedFiles all = [] {
        std::map<std::string, std::string_view> files;
        for (std::size_t number = 1; number < std::size(kEmbeddedNames); ++number) {
            HRSRC found = FindResourceW(nullptr, MAKEINTRESOURCEW(number), RT_RCDATA);
            const auto* bytes =
                found ? static_cast<const char*>(LockResource(LoadResource(nullptr, found))) : nullptr;
            files.try_emplace(std::string(kEmbeddedNames[number]), bytes,
                              bytes ? SizeofResource(nullptr, found) : 0);
        }
        return EmbeddedFiles(std::move(files));
    }();
    return all;
}

}  // namespace koolkey
