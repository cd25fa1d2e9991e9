#include "app/screens/music_folder_row.h"

namespace koolkey {

std::optional<Row> musicFolderRow(Shell& shell, Sources& sources) {
    const std::string folder = sources.musicFolderToOffer();
    if (folder.empty()) return std::nullopt;
    return buttonRow(tr("music.add_folder"), tr("music.add_folder_help", folder), [&shell, &sources, folder] {
        shell.preferences.settings().showsGenerated = true;
        sources.addFolder(folder);
        shell.notices.tell(tr("open.folder", folder));
    });
}

}  // namespace koolkey
