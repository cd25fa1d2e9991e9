#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/fields.h"

namespace koolkey {

// The frame of each binary file that we keep: signature, version, content, checksum.
struct StoredFormat {
    std::string_view signature;
    std::uint32_t version = 0;

    FieldWriter begin() const;
    static std::string finish(FieldWriter writer);

    // Looks no further than the version: a later one may be framed differently.
    bool isNewer(std::string_view file) const;
    struct Opened {
        std::uint32_t version = 0;
        FieldReader fields;
    };
    // None unless the file is whole, and of this version or an earlier one.
    std::optional<Opened> open(std::string_view file) const;
    // Goes through a damaged file that starts with a list. `take` reads one item, and keeps it if it makes
    // sense. Where its reader fails, the next try is a byte further on, so damage costs only the items it
    // hit.
    void salvage(std::string_view file, const std::function<void(Opened& item)>& take) const;
};

}  // namespace koolkey
