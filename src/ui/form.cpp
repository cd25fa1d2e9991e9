#include "ui/form.h"

#include <memory>

#include <set>
#include "base/message.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

Row switchRow(std::string label, std::string help, bool& value) {
    return {.label = std::move(label),
            .help = std::move(help),
            .step = [&value](int) { value = !value; },
            .activate = [&value] { value = !value; },
            .isOn = [&value] { return value; }};
}

Row numberRow(std::string label, std::string help, int& value, SettingRange range, int step,
              const std::string& unit) {
    const double span = range.most - range.least;
    const auto set = [&value, range](int wanted) { value = std::clamp(wanted, range.least, range.most); };
    return {
        .label = std::move(label),
        .help = std::move(help),
        .value = [&value, range,
                  unit] { return (value > 0 && range.least < 0 ? "+" : "") + std::to_string(value) + unit; },
        .step = [&value, set, step](int direction) { set(value + direction * step); },
        .sliderShare = [&value, range, span] { return (value - range.least) / span; },
        .slideTo = [=](double share) { set(roundToInt((range.least + share * span) / step) * step); }};
}

Row millisecondsRow(std::string label, std::string help, int& value, SettingRange range, int step) {
    Row row = numberRow(std::move(label), std::move(help), value, range, step, "");
    row.value = [figure = std::move(row.value)] { return tr("ui.ms", figure()); };
    return row;
}

Row choiceRow(std::string label, std::string help, std::vector<std::string> names, int chosen,
              std::function<void(int)> choose) {
    const int count = static_cast<int>(names.size());
    const auto current = std::make_shared<int>(std::clamp(chosen, 0, count - 1));
    const auto step = [current, count, choose = std::move(choose)](int direction) {
        *current = (*current + direction + count) % count;
        choose(*current);
    };
    return {.label = std::move(label),
            .help = std::move(help),
            .value = [current, names = std::move(names)] { return names[*current]; },
            .step = step,
            .activate = [step] { step(1); }};
}

Row buttonRow(std::string label, std::string help, std::function<void()> activate) {
    return {.label = std::move(label), .help = std::move(help), .activate = std::move(activate)};
}

std::vector<Row> rowsMatching(std::vector<Row> rows, std::string_view words) {
    const std::string folded = foldCase(words);
    const auto hasAll = [wanted = split(folded, ' ')](const std::string& text) {
        return std::ranges::all_of(
            wanted, [within = foldCase(text)](std::string_view word) { return containsText(within, word); });
    };
    // One row may stand on two pages.
    std::set<std::string> seen;
    std::erase_if(rows, [&](const Row& row) {
        return !hasAll(row.label + ' ' + row.help) || !seen.insert(row.label + row.help).second;
    });
    std::ranges::stable_partition(rows, hasAll, &Row::label);
    return rows;
}

void Form::setRows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    select(selected_);
}

void Form::select(int index) {
    selected_ = std::max(std::min(index, static_cast<int>(rows_.size()) - 1), 0);
}

template <class Function, class... Arguments>
void Form::use(int index, Function Row::* how, Arguments... arguments) {
    if (empty()) return;
    select(index);
    // It is copied, since using it may replace the rows.
    if (const Function function = selected().*how) function(arguments...);
    if (onChange_) onChange_();
}

void Form::bind(Controls& controls) {
    controls.onRepeated(Action::Up, [this] { move(-1); });
    controls.onRepeated(Action::Down, [this] { move(1); });
    controls.onRepeated(Action::Left, [this] { use(selected_, &Row::step, -1); });
    controls.onRepeated(Action::Right, [this] { use(selected_, &Row::step, 1); });
    controls.on(Action::Confirm, [this] { use(selected_, &Row::activate); });
    controls.on(Action::Remove, [this] { use(selected_, &Row::remove); });
}

void Form::draw(Ui& ui, const Box& box, int firstRow) {
    if (empty()) return;
    const int count = static_cast<int>(rows_.size()) - firstRow;
    const int shown = std::clamp(static_cast<int>(box.height / kRowHeight + 0.01), 1, count);
    firstShown_ = scrollToRow(ui, box, firstShown_, selected_ - firstRow, shown, count);
    Box rest = box;
    for (int index = firstShown_; index < firstShown_ + shown; ++index)
        drawRow(ui, rest.cutTop(kRowHeight), firstRow + index);
}

void Form::drawHelp(Ui& ui, const Box& box) const {
    if (empty()) return;
    const std::string problem = selected().problem ? selected().problem() : "";
    ui.paragraph(problem.empty() ? selected().help : problem, box,
                 kNoteStyle.in(problem.empty() ? kMuted : kDanger));
}

void Form::drawRow(Ui& ui, Box box, int index) {
    const Row& row = rows_[index];
    const bool isStepper = row.step && !row.isOn;
    const bool hovered = ui.clickable(
        box, [this, index, isStepper] { isStepper ? select(index) : use(index, &Row::activate); });
    if (index == selected_ || hovered)
        ui.panel(box.inset(0, 2), index == selected_ ? kRaised : kRaised.faded(0.5), 8);
    if (index == selected_) ui.panel({box.x, box.y + 10, 4, box.height - 20}, kAccent, 2);

    box = box.inset(16, 0);
    const bool wrong = row.problem && !row.problem().empty();
    if (row.isOn) {
        toggleSwitch(ui, box.cutRight(48), row.isOn());
    } else if (isStepper) {
        drawStepper(ui, box.cutRight(box.width * 0.56, kGap), index);
    } else if (row.value) {
        box.cutRight(ui.text(row.value(), box, kStrongStyle.in(wrong ? kDanger : kAccent).atRight()), kGap);
    }
    ui.text(row.label, box,
            shrunkToFit(ui, row.label, box.width, kBodyStyle.in(wrong ? kDanger : kText), 0.7));
}

void Form::drawStepper(Ui& ui, Box box, int index) {
    const Row& row = rows_[index];
    const auto arrow = [&](const Box& place, int direction) {
        const bool hovered =
            ui.clickable(place, [this, index, direction] { use(index, &Row::step, direction); });
        const double x = place.centerX();
        const double y = place.centerY();
        ui.polygon({{x + 4 * direction, y}, {x - 3 * direction, y - 6}, {x - 3 * direction, y + 6}},
                   hovered ? kAccent : (index == selected_ ? kText : kMuted.faded(0.6)));
    };
    if (row.slideTo) {
        const Box slider = box.cutLeft(box.width - 128, 8);
        ui.draggable(slider, [this, index](double share, bool) { use(index, &Row::slideTo, share); });
        progressBar(ui, slider.centered(slider.width, 4), row.sliderShare());
        ui.dot({slider.across(row.sliderShare()), slider.centerY()}, 7, kText);
    }
    arrow(box.cutLeft(22), -1);
    arrow(box.cutRight(22), 1);
    const std::string value = row.value();
    ui.text(value, box, shrunkToFit(ui, value, box.width, kStrongStyle.centered(), 0.7));
}

}  // namespace koolkey
