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
    void queue(std::function<Status(EditStore&, Warnings&)> work, std::function<void()> then = [] {});
    void showBackups();
    void exportTo(const std::filesystem::path& archive);
    std::filesystem::path folder() const {
        return desk_.environment.data.songs() / pathFromUtf8(target_.folder);
    }

    EditDesk& desk_;
    EditServices services_;
    std::shared_ptr<EditStore> store_;  // Only the saver's jobs use it.
    std::shared_ptr<const std::string>
        name_;  // The saver outlives this, and tells by it whether this has gone.
    EditTarget target_;
    SetFiles added_;
    JobQueue errands_;
    // These two are states of the document.
    std::optional<int> saved_;
    int kept_ = 0;
    Instant draftDue_;
    bool saving_ = false;
};

}  // namespace koolkey
