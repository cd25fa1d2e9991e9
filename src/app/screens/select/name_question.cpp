#include "app/screens/select/name_question.h"

#include <algorithm>

#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

std::vector<std::string> NameQuestion::unasked() const {
    const std::map<std::string, PlayList::Player>& players = history_.plays()->players();
    std::vector<std::string> names;
    for (const auto& [name, player] : players) {
        if (player.unasked && !settings_.players.contains(name)) names.push_back(name);
    }
    std::ranges::stable_sort(names, std::greater(),
                             [&](const std::string& name) { return players.at(name).plays; });
    return names;
}

void NameQuestion::bind(Controls& controls) {
    for (const Action answer : {Action::Yes, Action::No}) {
        controls.on(answer, [this, answer] {
            if (isOpen()) settings_.players.emplace(unasked().front(), answer == Action::Yes);
        });
    }
}

void NameQuestion::draw(Ui& ui, const Box& frame, const Controls& controls) {
    const std::vector<std::string> names = unasked();
    ui.panel(frame, kPanel);
    ui.outline(frame, kWarm);
    Box box = frame.inset(16, 10);
    Box answers = box.cutBottom(30);
    const int plays = history_.plays()->players().at(names.front()).plays;
    box.cutRight(ui.text(tr("select.plays_from_osu", formatGrouped(plays)), box, kNoteStyle.atRight()), 8);
    ui.text(tr("select.are_you", names.front()), box, kStrongStyle.in(kWarm));
    const auto answer = [&](const std::string& label, std::function<void()> onClick) {
        button(ui, answers.cutLeft(std::min(buttonWidth(ui, label), answers.width), 4), label,
               std::move(onClick));
    };
    answer(tr("select.yes_mine", controls.keyOf(Action::Yes)), [&controls] { controls.press(Action::Yes); });
    answer(tr("select.not_mine", controls.keyOf(Action::No)), [&controls] { controls.press(Action::No); });
    if (names.size() == 1) return;
    answer(tr("select.none_mine", formatGrouped(std::ssize(names))), [this, names] {
        for (const std::string& name : names) settings_.players.emplace(name, false);
    });
}

}  // namespace koolkey
