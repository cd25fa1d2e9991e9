#pragma once

#include "library/games/found_games.h"

namespace koolkey {

// Gathers the folders of one game. It never looks at a path that is empty or not at hand.
class GameSearch {
public:
    using Path = std::filesystem::path;

    GameSearch(const SystemInfo& system, const FileSystem& disk, std::string id, std::string name)
        : computer_(system), disk_(disk), game_{std::move(id), std::move(name)} {}

    const SystemInfo& computer() const { return computer_; }

    bool canLookAt(const Path& path) const;
    bool sees(const Path& path) const;
    bool mayExist(const Path& path) const;
    // Empty unless it can be looked at.
    std::string settingsIn(const Path& file) const;
    // Those whose names hold `foldedPart`, in any case.
    std::vector<Path> foldersIn(const Path& parent, std::string_view foldedPart) const;

    // Does nothing for a folder that is known not to exist.
    void addSongs(const Path& folder, const Path& collectionDb = {});
    void addSkins(const Path& folder);
    void addScores(const Path& folder);
    void addPlayerNamedIn(const Path& settings);
    void addSettings(const Path& file);
    void addLazer(const Path& folder);
    // Adds the game if it has any songs.
    void finish(std::vector<FoundGame>& games);

private:
    bool addSource(SharedSource source);

    const SystemInfo& computer_;
    const FileSystem& disk_;
    FoundGame game_;
};

// Empty if the folder is.
std::filesystem::path pathBelow(const std::filesystem::path& folder, std::string_view name);

}  // namespace koolkey
