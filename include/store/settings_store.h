#pragma once

#include "store/data_folder.h"
#include "store/settings.h"

namespace koolkey {

// The data folder's settings.txt.
class SettingsStore {
public:
    explicit SettingsStore(DataFolder data);

    // Always gives settings: whatever cannot be read keeps its default, with a warning that names the file.
    Settings load(Warnings& warnings);
    // The last load() found no file.
    bool isMissing() const { return missing_; }

    // Such a file is never written.
    bool isFromNewerKoolkey() const { return newer_; }
    // Writes only what differs from the last load or save, so that another copy's changes and the player's
    // comments stay. Costs nothing if nothing differs, and otherwise waits for the disk. After an error the
    // next save tries the same changes again.
    Status save(const Settings& settings, Warnings& warnings);

private:
    DataFolder data_;
    Settings saved_;
    bool missing_ = false;
    bool newer_ = false;
};

}  // namespace koolkey
