#include "base/folder_walk.h"

#include <algorithm>

#include "base/files.h"

namespace koolkey {

std::string folderText(const std::filesystem::path& folder) {
    std::string text = folder.empty() ? "." : utf8(folder);
    if (!text.ends_with(kFolderSeparator) && !text.ends_with('/')) text += kFolderSeparator;
    return text;
}

std::string folderPrefix(const std::string& top, const std::string& folder) {
    std::string prefix = folder.substr(top.size());
    std::ranges::replace(prefix, kFolderSeparator, '/');
    return prefix;
}

void FolderWalk::add(const std::string& folder, Turn turn) {
    if (turn == Turn::Never || !found_.insert(folder).second) return;
    waiting_.insert(turn == Turn::Next ? waiting_.begin() : waiting_.end(), folder);
}

FolderWalk::Visit FolderWalk::next(const List& list, const Choose& choose) {
    Visit visit{waiting_.front(), list(waiting_.front())};
    waiting_.pop_front();
    if (!visit.files) return visit;
    for (const FolderEntry& entry : *visit.files) {
        if (!entry.isFolder) continue;
        const std::string folder = visit.folder + entry.name + kFolderSeparator;
        add(folder, choose ? choose(folder, entry.name) : Turn::Last);
    }
    std::erase_if(*visit.files, [](const FolderEntry& entry) { return entry.isFolder; });
    return visit;
}

}  // namespace koolkey
