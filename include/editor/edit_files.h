#pragma once

#include <map>
#include <set>

#include "chart/loaded_map.h"
#include "store/data_folder.h"
#include "store/stored_format.h"

// The disk's side of editing. All of it belongs in jobs.
namespace koolkey {

// Copies go into this folder of the songs.
constexpr std::string_view kEditedSongs = "edited/";

// Where an edited map is saved: always in the data folder's songs.
struct EditTarget {
    std::string folder;        // It is from the songs, with forward slashes.
    std::string file;          // It is empty until the first save, which names it after the map.
    std::uint64_t onDisk = 0;  // It is a hash of the file as it was last read or saved.
    std::uint64_t origin = 0;  // It tells what an edit without a file was begun from.

    friend bool operator==(const EditTarget&, const EditTarget&) = default;
};

// Work that is not saved yet. With the files in its target's folder, it is all that is needed to go on.
struct EditDraft {
    static constexpr StoredFormat kFormat{"KoolkeyE", 1};

    std::string encode() const;
    static std::optional<EditDraft> decode(std::string_view bytes);

    EditTarget target;
    std::string text;
    std::string name = {};  // It is that of the draft's own file, and is not stored.
};

std::vector<EditDraft> listDrafts(const DataFolder& data);
// Returns a warning for each. A draft of a newer Koolkey, or one that cannot be read just now, is left alone.
Warnings setAsideDamagedDrafts(const DataFolder& data);
// Files that were copied for it go too, unless a map or another draft is in their folder.
void discardDraft(const DataFolder& data, const std::string& name, const EditTarget& target);

// Tells whether a set's folder, as its source names it, holds copies that were made for editing.
bool isEditedCopy(const DataFolder& data, const std::string& setFolder);
// Moves those of its maps to the Recycle Bin, and the whole folder unless another map or a draft needs it.
// Returns how many files stay.
Result<int> recycleEditedCopy(const DataFolder& data, const std::string& setFolder,
                              const std::set<std::string>& maps);

using SetFiles = std::map<std::string, Folder::File>;

struct OpenedEdit {
    EditTarget target;
    std::string text;
    SetFiles files;  // The map uses these, under these names.
    Folder owner;    // It keeps those of them alive that are in memory.
    std::string music;
    bool isCopy = false;
    std::vector<Message> losses;  // A map of another format has at least one.
    std::string draftName;
    bool restored = false;  // The text is a draft's.
};

enum class EditPurpose { ThisMap, NewDifficulty };

// Tells whether the folder holds maps that the player has edited, or has had made of a song.
bool isOwnSet(const DataFolder& data, const std::filesystem::path& folder);
// A map of the player's own is edited in its place, and any other as a copy. Nothing is written yet.
Result<OpenedEdit> openForEditing(const DataFolder& data, const LoadedMap& map, EditPurpose purpose);
// `fresh` is the same map without the draft. It lends the files that a kill has left uncopied.
OpenedEdit openDraft(const DataFolder& data, const EditDraft& draft, const OpenedEdit& fresh = {});
// Returns the unsaved work on the same map, if there is any.
std::optional<EditDraft> draftFor(const DataFolder& data, const EditTarget& target);

struct Backup {
    std::filesystem::path file;
    std::int64_t madeAt = 0;  // It is in seconds since 1970.
};

// Writes one edit's saves, drafts and backups. Not thread-safe.
class EditStore {
public:
    static constexpr std::size_t kBackups = 10;
    // It says what to do if the file has changed on the disk.
    enum class IfChanged { Ask, Overwrite, SaveBeside };

    EditStore(DataFolder data, const OpenedEdit& opened);

    const EditTarget& target() const { return target_; }
    std::filesystem::path folder() const;
    // It is copied with the next save or draft.
    void addFile(const std::string& name, const Folder::File& file) { uncopied_.emplace(name, file); }

    Status keepDraft(const std::string& text, Warnings& warnings);
    void dropDraft() const { discardDraft(data_, draftName_, target_); }
    // Returns false if the player must be asked first. What was in the file becomes a backup.
    Result<bool> save(const std::string& text, IfChanged ifChanged, Warnings& warnings);

private:
    Status copyFiles(Warnings& warnings);
    Status backUp(const std::string& bytes) const;
    Status carryNames(const ChartInfo& info, const Result<std::string>& old) const;
    std::string freeNameFor(const ChartInfo& info) const;

    DataFolder data_;
    EditTarget target_;
    Folder owner_;
    SetFiles uncopied_;
    std::string storyboard_;
    std::string draftName_;
};

// The latest is first.
std::vector<Backup> listBackups(const DataFolder& data, const EditTarget& target);

}  // namespace koolkey
