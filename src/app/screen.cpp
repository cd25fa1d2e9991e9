#include "app/screen.h"

#include <utility>

namespace koolkey {

void Screen::open() {
    closePopup();
    enter();
}

void Screen::leave() {
    finishPopupText();
    popup_.reset();
    overControls_.clear();
    controls_.clear();
    loading_.cancel();
}

void Screen::takeText(const TypedText& typed) {
    if (!popup_) return onText(typed);
    if (TextField* field = popup_->field()) field->type(typed);
}

void Screen::takeWheel(int steps) {
    popup_ ? popup_->move(steps) : onWheel(steps);
}

// Without it, the IME would finish its syllable in the next field.
void Screen::finishPopupText() {
    if (!popup_ || !popup_->field()) return;
    popup_->field()->finishComposition();
    shell_.machine.abandonComposition();
}

void Screen::showPopup(Popup::Content content) {
    finishPopupText();
    onPopup();
    controls_.suspend(true);
    overControls_.clear();
    popup_.emplace(std::move(content), [this] { closePopup(); });
    popup_->bind(overControls_);
    shell_.ui.forgetClickables();
}

void Screen::closePopup() {
    finishPopupText();
    if (popup_) onPopup();
    popup_.reset();
    overControls_.clear();
    controls_.suspend(false);
    overControls_.on(Action::AllKeys, [this] { listKeys(); });
    shell_.ui.forgetClickables();
}

// Each line can be chosen, so that the mouse reaches whatever a key does.
void Screen::listKeys() {
    if (!showsHints()) return;
    Popup::Content list{.title = tr("action.all_keys"), .inColumns = true, .closedBy = Action::AllKeys};
    for (const Hint& hint : controls_.allHints()) {
        const std::string second = hint.second ? "  " + controls_.keyOf(*hint.second) : "";
        list.items.push_back({hint.label, [this, action = hint.action] { controls_.press(action); },
                              controls_.keyOf(hint.action) + second});
    }
    for (const Action action : {Action::Screenshot, Action::Fullscreen})
        list.items.push_back(
            {tr(infoOf(action).label), [this, action] { controls_.press(action); }, controls_.keyOf(action)});
    showPopup(std::move(list));
}

void Screen::drawOver(Ui& ui) {
    if (popup_) popup_->draw(ui);
    shell_.notices.draw(ui);
}

void MenuScreen::onMinimised(bool minimised) {
    if (minimised) shell_.sound.releaseFiles();
}

void MenuScreen::draw(BackBuffer& buffer, bool changed) {
    const Rect part = std::exchange(partDue_, {});
    const Canvas canvas =
        buffer.canvas().clipped(std::exchange(redrawDue_, false) || changed ? buffer.bounds() : part);
    if (canvas.clip().empty()) return;
    shell_.ui.begin(canvas);
    drawWallpaper(shell_.ui);
    drawMenu(shell_.ui);
    drawOver(shell_.ui);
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
    top()->open();
    return true;
}

}  // namespace koolkey
