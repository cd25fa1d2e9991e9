#pragma once

#include <span>

#include "store/score_store.h"
#include "ui/ui.h"

namespace koolkey {

// Draws accuracy and deviation of the plays, which are oldest first.
void drawHistory(Ui& ui, Box box, std::span<const StoredPlay* const> plays, const StoredPlay* marked);

}  // namespace koolkey
