#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/setting_range.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

// This is one line of a form. What it looks like follows from which functions it has.
struct Row {
    std::string label;
    std::string help;
    std::function<std::string()> value;
    std::function<void(int direction)> step;
    std::function<void()> activate;
    std::function<void()> remove;
    std::function<bool()> isOn;
    std::function<double()> sliderShare;
    std::function<void(double share)> slideTo;
    std::function<std::string()> problem;  // It is empty if there is none.
};

// These change a value that must outlive the row.
Row switchRow(std::string label, std::string help, bool& value);
Row numberRow(std::string label, std::string help, int& value, SettingRange range, int step,
              const std::string& unit);
Row millisecondsRow(std::string label, std::string help, int& value, SettingRange range, int step);
Row choiceRow(std::string label, std::string help, std::vector<std::string> names, int chosen,
              std::function<void(int)> choose);
Row buttonRow(std::string label, std::string help, std::function<void()> activate);

// Keeps the rows whose label or help has each of the words, those that have them in the label first.
std::vector<Row> rowsMatching(std::vector<Row> rows, std::string_view words);

// A Form has rows to move through and change, by keyboard or mouse.
class Form {
public:
    static constexpr double kRowHeight = 40;

    // `onChange` follows every use of a row. It may set new rows.
    explicit Form(std::function<void()> onChange = nullptr) : onChange_(std::move(onChange)) {}

    void setRows(std::vector<Row> rows);
    void select(int index);
    void move(int rows) { select(selected_ + rows); }
    void bind(Controls& controls);

    // The rows before `firstRow` are left for the caller to draw.
    void draw(Ui& ui, const Box& box, int firstRow = 0);
    // Draws the selected row's problem, or else its help.
    void drawHelp(Ui& ui, const Box& box) const;
    bool empty() const { return rows_.empty(); }
    const Row& selected() const { return rows_[selected_]; }
    int selectedIndex() const { return selected_; }
    double height() const { return kRowHeight * static_cast<double>(rows_.size()); }

private:
    // Selects the row and calls that function of it, if it has one.
    template <class Function, class... Arguments>
    void use(int index, Function Row::* how, Arguments... arguments);
    void drawRow(Ui& ui, Box box, int index);
    void drawStepper(Ui& ui, Box box, int index);

    std::function<void()> onChange_;
    std::vector<Row> rows_;
    int selected_ = 0;
    int firstShown_ = 0;
};

}  // namespace koolkey
