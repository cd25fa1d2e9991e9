#pragma once

#include "plays/play_history.h"
#include "store/settings.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

// Asks, once for each name, whether plays from osu! under it are the player's. It takes no key that starts a
// song.
class NameQuestion {
public:
    NameQuestion(const PlayHistory& history, Settings& settings) : history_(history), settings_(settings) {}

    bool isOpen() const { return !unasked().empty(); }
    void bind(Controls& controls);
    void draw(Ui& ui, const Box& frame, const Controls& controls);

private:
    // The name with the most plays comes first.
    std::vector<std::string> unasked() const;

    const PlayHistory& history_;
    Settings& settings_;
};

}  // namespace koolkey
