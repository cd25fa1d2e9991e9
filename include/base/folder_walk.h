#pragma once

#include <deque>
#include <unordered_set>

#include "base/file_system.h"

namespace koolkey {

constexpr char kFolderSeparator = static_cast<char>(std::filesystem::path::preferred_separator);

// With a separator at the end, one folder is inside another exactly if its text starts with the other's.
std::string folderText(const std::filesystem::path& folder);
// Takes two such texts. Gives what the names of the folder's files start with, as seen from `top`: "a/b/".
std::string folderPrefix(const std::string& top, const std::string& folder);

// Visits folders and all below them, one at a time and nearest first, so that its user can stop at any
// point and an unreadable folder costs only itself. Folders are named as by folderText().
class FolderWalk {
public:
    using List = std::function<Result<std::vector<FolderEntry>>(const std::string& folder)>;
    enum class Turn { Never, Next, Last };
    using Choose = std::function<Turn(const std::string& folder, const std::string& name)>;

    struct Visit {
        std::string folder;
        Result<std::vector<FolderEntry>> files;
    };

    // No folder is visited twice.
    void add(const std::string& folder, Turn turn = Turn::Last);
    // `choose` says when each folder that is found there is to be visited.
    Visit next(const List& list, const Choose& choose = nullptr);
    Visit next(const FileSystem& files) {
        return next([&](const std::string& folder) { return files.list(pathFromUtf8(folder)); });
    }

    bool finished() const { return waiting_.empty(); }
    bool hasFound(const std::string& folder) const { return found_.contains(folder); }
    std::size_t foundCount() const { return found_.size(); }
    std::size_t visitedCount() const { return found_.size() - waiting_.size(); }

private:
    std::deque<std::string> waiting_;
    std::unordered_set<std::string> found_;
};

}  // namespace koolkey
