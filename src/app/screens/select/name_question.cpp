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
    Box box = frame.inset(16, 8);
    Box answers = box.cutBottom(28);
    const int plays = history_.plays()->players().at(names.front()).plays;
    box.cutRight(ui.text(countText(plays, "play") + " from osu!", box, kNoteStyle.atRight()), 8);
    ui.text("Are you “" + names.front() + "”?", box, kStrongStyle.in(kWarm));
    answers.cutLeft(hint(ui, answers, controls, {Action::Yes, "Yes, count them"}), 18);
    answers.cutLeft(hint(ui, answers, controls, {Action::No, "No"}), 18);
    if (names.size() == 1) return;
    const auto refuseAll = [this, names] {
        for (const std::string& name : names) settings_.players.emplace(name, false);
    };
    const bool hovered = ui.clickable(answers, refuseAll);
    ui.text("No to all " + formatGrouped(std::ssize(names)) + " names", answers,
            kNoteStyle.in(hovered ? kText : kMuted).atRight());
}

}  // namespace koolkey
