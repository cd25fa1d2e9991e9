// import_archive DATA ARCHIVE: imports without Windows, for the checks, and prints the folder that it filled.

#include <iostream>

#include "library/import.h"
#include "support/portable_platform.h"

using namespace koolkey;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 3) return 2;
    const Result<Imported> imported = Importer({argv[1], test::portablePlatform()}).import(argv[2]);
    (imported ? std::cout << utf8(imported->folder) : std::cerr << imported.error().message.english())
        << '\n';
    return imported ? 0 : 1;
}
