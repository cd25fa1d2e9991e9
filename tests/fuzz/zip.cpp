#include "archive/zip.h"

#include <cstdlib>

#include "archive/archive_layout.h"
#include "base/storable_name.h"
#include "fuzz/target.h"
#include "support/code_pages.h"

using namespace koolkey;

// Every name must be one that can be stored as it is, and no entry may give more than it states.
FUZZ_TARGET(zip) {
    const auto archive = viewBytes({reinterpret_cast<const char*>(data), size});
    const Result<std::vector<ZipEntry>> entries = listZip(*archive);
    if (!entries) return;
    for (const ZipEntry& entry : layOutArchive(*entries, CodePage::ShiftJis, test::decodeForTests).entries) {
        if (storableName(entry.name) != entry.name) std::abort();
        std::uint64_t given = 0;
        const Status status = unpackZipEntry(*archive, entry, [&given](std::string_view piece) {
            given += piece.size();
            return Status{};
        });
        if (status ? given != entry.size : given > entry.size) std::abort();
    }
}
