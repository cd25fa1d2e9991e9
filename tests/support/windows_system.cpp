#include "support/system.h"
#include "win32/embedded.h"
#include "win32/windows_files.h"
#include "win32/windows_graphics.h"

namespace koolkey::test {

const FileSystem& systemFiles() {
    return windowsFiles();
}

const Graphics& graphics() {
    static const Graphics real = windowsGraphics();
    return real;
}

const EmbeddedFiles& embedded() {
    return embeddedFiles();
}

}  // namespace koolkey::test
