#pragma once

#include <string>
#include <vector>

#include "archive/byte_stream.h"

namespace koolkey {

struct NamedStream {
    std::string name;  // UTF-8, with forward slashes.
    ByteStream bytes;
};

// Streams a ZIP archive, within the limits of listZip. They are stored as they are, since music and pictures
// do not shrink. Each is read twice, so that its header can go first; the same files give the same bytes.
ByteStream zipStream(std::vector<NamedStream> files);

}  // namespace koolkey
