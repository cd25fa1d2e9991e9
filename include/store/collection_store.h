#pragma once

#include <memory>
#include <vector>

#include "store/cache_file.h"
#include "store/collections.h"
#include "store/saver.h"

namespace koolkey {

// The data folder's collections.dat. A save makes this copy's changes in the file as it then is, so two
// copies of the game keep each other's. Not thread-safe.
class CollectionStore {
public:
    CollectionStore(Jobs& jobs, Saver& saver, DataFolder data);

    // It is never null and never changes, so a job may keep it. A change gives a new one.
    const std::shared_ptr<const Collections>& current() const { return collections_; }
    // Takes in what other copies have saved.
    void refresh();
    // The change holds at once, and is saved in the background.
    void change(Collections::Change change);

private:
    JobQueue reading_;
    Saver& saver_;
    DataFolder data_;
    std::shared_ptr<StoredFile> file_;  // Only the reading jobs use it.
    std::shared_ptr<const Collections> collections_ = std::make_shared<const Collections>();
    std::vector<Collections::Change> unsaved_;
    std::uint64_t hashRead_ = 0;  // It is that of the bytes that were last taken in.
};

}  // namespace koolkey
