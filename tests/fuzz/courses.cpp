#include <cstdlib>

#include "coach/course_record.h"
#include "fuzz/target.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must be the same after it is saved and loaded again.
FUZZ_TARGET(courses) {
    if (!decodeCourses(salvageCourses({reinterpret_cast<const char*>(data), size}))) std::abort();
    const auto record = decodeCourses(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}));
    if (record && decodeCourses(encodeCourses(*record)) != record) std::abort();
}
