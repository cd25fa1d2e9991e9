#pragma once

#include <optional>

#include "app/shell.h"
#include "app/sources.h"
#include "ui/form.h"

namespace koolkey {

// Offers the user's Music folder as a source, unless it is one.
std::optional<Row> musicFolderRow(Shell& shell, Sources& sources);

}  // namespace koolkey
