#include "base/picture_size.h"
#include "fuzz/target.h"

FUZZ_TARGET(picture_header) {
    koolkey::declaredPixelCount({reinterpret_cast<const char*>(data), size});
}
