#pragma once

#include "app/environment.h"
#include "app/shell.h"
#include "editor/edit_files.h"
#include "editor/review.h"
#include "editor/session.h"
#include "ui/popup.h"

namespace koolkey {

// What the parts of the editor share: the map, its files, and what jobs have found out about both.
class EditDesk {
public:
    EditDesk(Shell& host, const Environment& outside, const OpenedEdit& opened,
             std::function<void(Popup::Content)> showPopup);

    // Call it each frame. It starts the jobs that edits have made due.
    void update();

    const Folder& folder() const { return folder_; }
    void addFile(const Folder::File& file);
    // It is null without music.
    const Folder::File* music() const { return folder_.find(music_); }

    const Waveform& waveform() const { return waveform_; }
    // Both may be of the map as it was a moment ago. The hearing is null at first.
    const std::shared_ptr<const Hearing>& hearing() const { return hearing_; }
    const Review& review() const { return review_; }
    bool listening() const { return listening_.busy(); }
    double lagMs() const { return hearing_ ? hearing_->lagMs : kMappersLeadMs; }
    // Returns a hearing of the present timing, or else tells the player why there is none.
    std::shared_ptr<const Hearing> requireHearing();

    Shell& shell;
    const Environment& environment;
    EditSession session;
    const std::function<void(Popup::Content)> show;

private:
    void listenToMusic();
    void takeHearing(Result<std::shared_ptr<const Hearing>> heard);

    Folder owner_;
    Folder folder_;
    std::string music_;
    JobQueue listening_;
    JobQueue reviewing_;
    Waveform waveform_;
    std::shared_ptr<const Hearing> hearing_;
    Review review_;
    std::optional<int> reviewed_;
};

// Gives such as "1:07.250".
std::string editTimeText(double ms);
// Gives such as "122" or "121.85".
std::string editNumberText(double number);

}  // namespace koolkey
