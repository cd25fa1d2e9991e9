#pragma once

#include <deque>
#include <string>

#include "base/result.h"
#include "base/time.h"
#include "ui/ui.h"

namespace koolkey {

// These are sentences for the player, shown one after another.
class Notices {
public:
    struct Notice {
        Message text;
        bool warning = false;
        std::string topic;
    };

    // This is work that takes a while. It is shown until it ends, beside any notice.
    struct Task {
        std::string text;
        int percent = 0;

        friend bool operator==(const Task&, const Task&) = default;
    };

    // Each warning is also handed to `log`, in English.
    explicit Notices(std::function<void(std::string_view)> log) : log_(std::move(log)) {}

    void showTask(std::optional<Task> task);
    // Replaces any other news, since it answers what the player has just done.
    void tell(Message text);
    void tell(std::string_view translated) { tell(Message::verbatim(translated)); }
    void warn(Message text, std::string_view topic = {});
    // Shows the first few of them, and how many more there are.
    void warn(const Warnings& warnings, std::string_view topic = {});
    // Drops the warnings of that topic, shown or waiting, once they no longer hold.
    void withdraw(std::string_view topic);

    // Returns whether another notice, or none, is now shown.
    bool update(Instant time);
    // Returns null if there is none.
    const Notice* shown() const { return queue_.empty() ? nullptr : &queue_.front(); }
    // Draws in the line above the hint bar, which every screen keeps free.
    void draw(Ui& ui);

private:
    void dismiss();
    void drawTask(Ui& ui, Box box) const;

    std::function<void(std::string_view)> log_;
    std::optional<Task> task_;
    std::deque<Notice> queue_;
    std::optional<Instant> shownSince_;
    double shownForMs_ = 0;
    bool changed_ = false;
};

}  // namespace koolkey
