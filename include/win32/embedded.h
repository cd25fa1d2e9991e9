#pragma once

#include "base/embedded_files.h"

namespace koolkey {

// Returns the files that are packed into the exe's resources.
const EmbeddedFiles& embeddedFiles();

}  // namespace koolkey
