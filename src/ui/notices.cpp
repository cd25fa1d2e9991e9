#include "ui/notices.h"

#include <utility>

#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

double readingMs(std::string_view text) {
    // A Hangul syllable, a kana or a Han character says as much as two letters or more.
    constexpr char32_t kFirstDenseCharacter = 0x2E80;
    double ms = 0;
    while (!text.empty()) ms += takeCharacter(text) < kFirstDenseCharacter ? 35 : 80;
    return ms;
}

}  // namespace

void Notices::showTask(std::optional<Task> task) {
    changed_ = changed_ || task != task_;
    task_ = std::move(task);
}

void Notices::tell(Message text) {
    std::erase_if(queue_, [](const Notice& notice) { return !notice.warning; });
    queue_.push_front({std::move(text)});
    shownSince_.reset();
    changed_ = true;
}

void Notices::warn(Message text, std::string_view topic) {
    if (std::ranges::count(queue_, text, &Notice::text) > 0) return;
    log_(text.english());
    changed_ = changed_ || queue_.empty();
    queue_.push_back({std::move(text), true, std::string(topic)});
}

void Notices::warn(const Warnings& warnings, std::string_view topic) {
    constexpr std::size_t kMostShown = 2;
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        if (i >= kMostShown) {
            log_(warnings[i].english());
        } else if (i + 1 == kMostShown && warnings.size() > kMostShown) {
            warn(msg("ui.more_warnings", warnings.size() - kMostShown, warnings[i]), topic);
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
        if (!shownSince_) {
            shownSince_ = time;
            shownForMs_ = (notice->warning ? 3000 : 1200) + readingMs(notice->text.translated());
        }
        if (time - *shownSince_ > shownForMs_) dismiss();
    }
    return std::exchange(changed_, false);
}

void Notices::dismiss() {
    if (!queue_.empty()) queue_.pop_front();
    shownSince_.reset();
    changed_ = true;
}

void Notices::draw(Ui& ui) {
    if (!shown() && !task_) return;
    Box screen = ui.screen();
    screen.cutBottom(kHintBarHeight);
    const Box strip = screen.cutBottom(kNoticeHeight);
    ui.fill(strip, kRaised);
    Box line = strip.inset(kMargin, 0);
    if (task_) drawTask(ui, line.cutRight(shown() ? 340 : line.width, kGap));
    const Notice* notice = shown();
    if (!notice) return;
    ui.clickable(line, [this] { dismiss(); });
    ui.fill({strip.x, strip.y, 8, strip.height}, notice->warning ? kWarm : kAccent);
    const std::string text = notice->text.translated();
    const Style style{15, notice->warning ? kWarm.mixed(kText, 0.5) : kText};
    if (ui.textWidth(text, style) <= line.width) return static_cast<void>(ui.text(text, line, style));
    const Style compact{12, style.color};
    const double height = std::min(ui.paragraphHeight(text, line.width, compact), line.height);
    ui.paragraph(text, line.centered(line.width, height), compact);
}

void Notices::drawTask(Ui& ui, Box box) const {
    ui.text(std::to_string(task_->percent) + "%", box.cutRight(44), kNoteStyle.atRight());
    progressBar(ui, box.cutRight(box.width / 3, kGap).inset(0, 15), task_->percent / 100.0);
    ui.text(task_->text, box, {15});
}

}  // namespace koolkey
