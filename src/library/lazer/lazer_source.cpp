#include "library/lazer/lazer_store.h"

#include <algorithm>

#include "base/fields.h"
#include "base/folder_walk.h"

namespace koolkey {
namespace {

class LazerSource final : public SongSource {
public:
    explicit LazerSource(std::shared_ptr<LazerStore> store)
        : store_(std::move(store)),
          root_(store_->folder() + std::string(kLazerDatabaseName) + kFolderSeparator) {}

    std::string root() const override { return root_; }

    Result<std::vector<FolderEntry>> list(const std::string& folder) const override {
        if (folder == root_) return listSets();
        const auto set = setAt(folder);
        if (!set) return Error{msg("lazer.song_gone")};
        std::vector<FolderEntry> entries;
        const auto add = [&](const LazerFile& file) {
            // The start of the hash stands in for a time.
            const auto stamp = numberAt<std::int64_t>(reinterpret_cast<const char*>(file.hash.data()));
            entries.push_back({.name = file.name, .modified = stamp, .created = set->added});
        };
        for (const LazerFile* file : set->listedFiles()) add(*file);
        for (const LazerFile& file : set->files) {
            if (!formatOfFile(file.name)) add(file);
        }
        return entries;
    }

    Folder::File file(const std::string& folder, const std::string& name) const override {
        if (const auto set = setAt(folder)) {
            const auto found = std::ranges::find(set->files, name, &LazerFile::name);
            if (found != set->files.end()) return store_->locate(*found);
        }
        // Lazer has removed it since it was listed, and no file has a hash of zeros.
        return store_->locate(LazerFile{name});
    }

    Folder open(const std::string& folder) const override {
        const auto set = setAt(folder);
        return set ? store_->locate(set->files) : Folder();
    }

    // A failure is told when the root is listed, here and for the collections.
    void catchUp(const std::string&) const override { static_cast<void>(store_->latest()); }
    bool warnsIfMissing(const std::string& folder) const override { return folder == root_; }

    Result<std::vector<OsuCollection>> collections() const override {
        const auto contents = store_->known();
        return contents ? (*contents)->collections : std::vector<OsuCollection>();
    }

private:
    Result<std::vector<FolderEntry>> listSets() const {
        const auto contents = store_->latest();
        if (!contents) return contents.error();
        std::vector<FolderEntry> entries;
        for (const auto& set : (*contents)->sets) entries.push_back({set.first, true});
        return entries;
    }

    std::shared_ptr<const LazerSet> setAt(const std::string& folder) const {
        const auto contents = store_->known();
        if (!contents) return nullptr;
        const auto found =
            (*contents)->sets.find(folder.substr(root_.size(), folder.size() - root_.size() - 1));
        if (found == (*contents)->sets.end()) return nullptr;
        return {*contents, &found->second};
    }

    std::shared_ptr<LazerStore> store_;
    std::string root_;
};

}  // namespace

SharedSource lazerSource(std::shared_ptr<LazerStore> store) {
    return std::make_shared<LazerSource>(std::move(store));
}

}  // namespace koolkey
