#pragma once

#include <functional>
#include <vector>

#include "app/shell.h"
#include "app/skins.h"
#include "app/sources.h"
#include "ui/form.h"
#include "ui/popup.h"

// The pages of the settings screen.
namespace koolkey {

std::vector<Row> playfieldRows(Shell& shell, const SharedMap& previewed);
std::vector<Row> lookRows(Shell& shell, Skins& skins, const std::vector<Skins::Choice>& choices);
std::vector<Row> soundRows(Shell& shell);
// `askFor` is to wait for the player to press a key for each action in turn.
std::vector<Row> keyRows(Shell& shell, const Controls& controls,
                         const std::function<void(std::vector<Action>)>& askFor);
std::vector<Row> displayRows(Shell& shell, std::function<void(Popup::Content)> showPopup);
std::vector<Row> songRows(Shell& shell, const SongLibrary& library, Sources& sources, const PlayList& plays);

// Those that the pause screen has too.
Row scrollSpeedRow(double& speed);
Row volumeRow(Settings& settings);
Row audioOffsetRow(Shell& shell);
Row offsetRow(std::string label, std::string help, const std::function<int()>& get,
              const std::function<void(int)>& set);

}  // namespace koolkey
