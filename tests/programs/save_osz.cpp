// save_osz FOLDER ARCHIVE MAP...: packs those maps without Windows, for the checks.

#include <iostream>

#include "support/portable_platform.h"
#include "workshop/osz.h"

using namespace koolkey;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc < 4) return 2;
    const Result<SavedOsz> saved =
        saveOsz(Folder::onDisk(test::standardFiles(), argv[1]), {argv + 3, argv + argc}, argv[2], {},
                test::standardFiles(), [](double) { return true; });
    if (!saved) std::cerr << saved.error().message.english() << '\n';
    return saved ? 0 : 1;
}
