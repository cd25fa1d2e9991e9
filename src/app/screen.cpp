#include "app/screen.h"

#include <utility>

namespace koolkey {

void MenuScreen::onMinimised(bool minimised) {
    if (minimised) shell_.sound.releaseFiles();
}

void MenuScreen::draw(BackBuffer& buffer, bool changed) {
    const Rect part = std::exchange(partDue_, {});
    const Canvas canvas =
        buffer.canvas().clipped(std::exchange(redrawDue_, false) || changed ? buffer.bounds() : part);
    if (canvas.clip().empty()) return;
    shell_.wallpaper.draw(canvas);
    shell_.ui.begin(canvas);
    drawMenu(shell_.ui);
    shell_.notices.draw(shell_.ui, liftOfNotices());
    buffer.markDirty(canvas.clip());
}

void Navigator::setFirst(std::unique_ptr<Screen> screen) {
    stack_.push_back(std::move(screen));
}

void Navigator::request(std::size_t kept, std::unique_ptr<Screen> opened) {
    if (!change_ || change_->waits) change_ = Change{kept, std::move(opened)};
}

void Navigator::closeAllButFirst() {
    change_.reset();
    stack_.resize(1);
    playDepth_.reset();
}

void Navigator::stayWith(std::unique_ptr<Screen> screen) {
    quitting_ = false;
    push(std::move(screen));
}

bool Navigator::settle() {
    if (change_) change_->waits = change_->opened && !change_->opened->prepare();
    const bool changes = change_ && !change_->waits;
    if (!changes && entered_) return false;
    top()->leave();
    if (std::optional<Change> change = changes ? std::exchange(change_, std::nullopt) : std::nullopt) {
        while (stack_.size() > change->kept) stack_.pop_back();
        if (playDepth_ > change->kept) playDepth_.reset();
        if (change->opened) stack_.push_back(std::move(change->opened));
    }
    entered_ = true;
    top()->enter();
    return true;
}

}  // namespace koolkey
