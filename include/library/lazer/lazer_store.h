#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "chart/loaded_map.h"
#include "library/lazer/lazer_database.h"
#include "library/song_source.h"

namespace koolkey {

constexpr std::string_view kLazerDatabaseName = "client.realm";

// Whether it is a data folder of osu!lazer.
bool isLazerFolder(const FileSystem& disk, const std::filesystem::path& folder);

struct LazerSkin {
    std::string name;  // To show.
    std::string id;    // "lazer:" and 32 digits. It outlasts a renaming, so it is what to store.
    std::function<Folder()> open;
};

bool isLazerSkinId(std::string_view text);

// A data folder of osu!lazer, which is only ever read, also while lazer runs. Any thread may call it.
// Errors do not name the database's file.
class LazerStore : public std::enable_shared_from_this<LazerStore> {
public:
    // Only what can be played or chosen.
    struct Contents {
        std::map<std::string, LazerSet> sets;  // By id.
        std::vector<LazerSkinRecord> skins;
        std::vector<OsuCollection> collections;
        LazerManiaSettings mania;
    };
    using SharedContents = std::shared_ptr<const Contents>;

    // All who ask for one folder share a store, and so one reading. This touches no file.
    static std::shared_ptr<LazerStore> at(const std::filesystem::path& folder, const FileSystem& disk);
    LazerStore(std::string folder, const FileSystem& disk);

    // As by folderText().
    const std::string& folder() const { return folder_; }

    // Reads the database unless its commit is the one that was read last. If that fails, an earlier reading
    // stands.
    Result<SharedContents> latest();
    // The last reading, without waiting; or latest() if there is none.
    Result<SharedContents> known();

    // These two go by known(). A map's file may be missing from the disk.
    Result<std::vector<ChartPlace>> playableMaps();
    Result<std::vector<LazerSkin>> skins();

    // Finds where lazer keeps a file, which gets the name that its set or skin gives it.
    Folder::File locate(const LazerFile& file) const;
    Folder locate(const std::vector<LazerFile>& files) const;

private:
    SharedContents lastRead();
    Status readIfChanged();

    std::string folder_;
    const FileSystem& disk_;

    std::mutex reading_;
    std::string commit_;

    std::mutex contentsMutex_;
    SharedContents contents_;
};

// Shows the database as a folder, DATA\client.realm\, with a folder for each set that has a playable map.
SharedSource lazerSource(std::shared_ptr<LazerStore> store);

}  // namespace koolkey
