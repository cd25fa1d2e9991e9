#pragma once

#include "app/screens/editor/edit_desk.h"
#include "app/screens/editor/edit_screens.h"

namespace koolkey {

// Sees to it that no edit is lost: it saves, keeps unsaved work every few seconds, and asks what it must.
class EditKeeper {
public:
    EditKeeper(EditDesk& desk, const OpenedEdit& opened, const EditServices& services);
    // Unsaved work is kept for the next time.
    ~EditKeeper();
    EditKeeper(const EditKeeper&) = delete;
    EditKeeper& operator=(const EditKeeper&) = delete;

    void update();
    // Does not wait for the next time that it is due.
    void keepDraft();
    bool unsaved() const { return saved_ != desk_.session.document().state(); }
    bool hasFile() const { return !target_.file.empty(); }

    // `then` follows only if it was saved.
    void save(
        const std::function<void()>& then = [] {},
        EditStore::IfChanged ifChanged = EditStore::IfChanged::Ask);
    void leave();
    void showMenu();
    void takeBackground(const std::filesystem::path& picture);

private:
    struct Save {
        bool succeeded() const { return outcome && *outcome && **outcome; }

        OsuText text;
        int state = 0;
        EditStore::IfChanged ifChanged = EditStore::IfChanged::Ask;
        // A job sets these three.
        std::optional<Result<bool>> outcome = {};
        EditTarget target = {};
        MapKey key = {};
    };

    void queueWork();
    void finishSave(const Save& finished);
    void askToDelete();
    void showBackups();
    void exportTo(const std::filesystem::path& archive);
    std::filesystem::path folder() const {
        return desk_.environment.data.songs() / pathFromUtf8(target_.folder);
    }

    EditDesk& desk_;
    EditServices services_;
    std::shared_ptr<EditStore> store_;  // Only the saver's jobs use it.
    // The saver outlives this, and tells by the name whether this has gone.
    std::shared_ptr<const std::string> name_;
    std::string draftName_;
    EditTarget target_;
    SetFiles added_;
    JobQueue fileJobs_;
    // These two are states of the document.
    std::optional<int> saved_;
    int kept_ = 0;
    Instant draftDue_;
    std::shared_ptr<Save> saving_;
    std::function<void()> afterSave_;
    std::optional<int> discarded_;  // It is the state that the player has thrown away.
};

}  // namespace koolkey
