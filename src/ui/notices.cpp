#include "ui/notices.h"

#include <utility>

#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

void Notices::showTask(std::optional<Task> task) {
    changed_ = changed_ || task != task_;
    task_ = std::move(task);
}

void Notices::tell(std::string text) {
    std::erase_if(queue_, [](const Notice& notice) { return !notice.warning; });
    queue_.push_front({std::move(text)});
    shownSince_.reset();
    changed_ = true;
}

void Notices::warn(std::string text, std::string_view topic) {
    if (std::ranges::count(queue_, text, &Notice::text) > 0) return;
    log_(text);
    changed_ = changed_ || queue_.empty();
    queue_.push_back({std::move(text), true, std::string(topic)});
}

void Notices::warn(const Warnings& warnings, std::string_view topic) {
    constexpr std::size_t kMostShown = 2;
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        if (i >= kMostShown) {
            log_(warnings[i]);
        } else if (i + 1 == kMostShown && warnings.size() > kMostShown) {
            warn(warnings[i] + " (And " +
                     countText(static_cast<int>(warnings.size() - kMostShown), "more warning") + ".)",
                 topic);
        } else {
            warn(warnings[i], topic);
        }
    }
}

void Notices::withdraw(std::string_view topic) {
    const auto onTopic = [topic](const Notice& notice) { return notice.topic == topic; };
    if (shown() && onTopic(*shown())) dismiss();
    std::erase_if(queue_, onTopic);
}

bool Notices::update(Instant time) {
    if (const Notice* notice = shown()) {
        const double readingMs =
            (notice->warning ? 3000 : 1200) + 35.0 * static_cast<double>(notice->text.size());
        if (!shownSince_) shownSince_ = time;
        if (time - *shownSince_ > readingMs) dismiss();
    }
    return std::exchange(changed_, false);
}

void Notices::dismiss() {
    if (!queue_.empty()) queue_.pop_front();
    shownSince_.reset();
    changed_ = true;
}

void Notices::draw(Ui& ui, double lift) {
    const double bottom = ui.screen().bottom() - 72 - lift;
    const Notice* notice = shown();
    if (!notice) return drawTask(ui, bottom);
    const double width = std::min(ui.textWidth(notice->text, kBodyStyle) + 4, 820.0);
    const double height = std::min(ui.paragraphHeight(notice->text, width, kBodyStyle), 200.0);
    const Box text{ui.screen().centerX() - width / 2, bottom - 12 - height, width, height};
    const Box frame = text.inset(-20, -12);
    ui.clickable(frame, [this] { dismiss(); });
    ui.panel(frame, kRaised);
    ui.outline(frame, notice->warning ? kWarm : kAccent);
    ui.paragraph(notice->text, text, kBodyStyle.centered());
    drawTask(ui, frame.y - 8);
}

void Notices::drawTask(Ui& ui, double bottom) const {
    if (!task_) return;
    const Box frame{ui.screen().centerX() - 260, bottom - 60, 520, 60};
    ui.panel(frame, kRaised);
    ui.outline(frame, kAccent);
    Box box = frame.inset(20, 10);
    progressBar(ui, box.cutBottom(12).centered(box.width, 6), task_->percent / 100.0);
    ui.text(std::to_string(task_->percent) + "%", box.cutRight(48), kNoteStyle.atRight());
    ui.text(task_->text, box, kBodyStyle);
}

}  // namespace koolkey
