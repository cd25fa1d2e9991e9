#include "app/screens/editor/edit_forms.h"

#include "app/widgets/text_prompt.h"
#include "base/text.h"
#include "editor/details.h"
#include "editor/timing.h"

namespace koolkey {
namespace {

// `back` follows either answer.
void askForText(EditDesk& desk, std::string title, const std::string& text,
                const std::function<void(const std::string&)>& take, const std::function<void()>& back) {
    const auto done = [=](const std::string& typed) {
        take(typed);
        back();
    };
    desk.show(textPopup(desk.shell.machine,
                        {.title = std::move(title), .text = text, .take = done, .cancel = back}));
}

// A row's value must leave room for its label.
std::string clippedValue(const std::string& text) {
    constexpr std::size_t kLongest = 26;
    const std::u32string characters = toUtf32(text);
    return characters.size() <= kLongest ? text : toUtf8(characters.substr(0, kLongest - 1)) + "…";
}

class TimingForm : public std::enable_shared_from_this<TimingForm> {
public:
    TimingForm(EditDesk& desk, EditTransport& transport) : desk_(desk), transport_(transport) {}

    // The popup keeps this alive, through its first row.
    void show(int row = 0) {
        const auto form = std::make_shared<Form>();
        form->setRows(rows());
        form->select(row);
        showEditForm(desk_, tr("editor.timing"), form);
    }

private:
    const std::vector<TempoPoint>& tempos() const { return desk_.session.grid().tempos(); }
    // A backup that arrives meanwhile may have fewer points.
    std::size_t section() const { return std::min(section_, tempos().size() - 1); }
    double bpm() const { return 60'000 / tempos()[section()].beatMs; }

    // The uses of one row that follow each other are one step.
    void edit(int row, const std::function<bool(OsuText&)>& change) {
        if (std::exchange(lastRow_, row) != row) gesture_ = desk_.session.newGesture();
        if (!desk_.session.edit(change, gesture_)) desk_.shell.notices.tell(tr("editor.timing.refused"));
    }

    Row numberRow(int row, std::string label, std::string help, const std::function<double()>& value,
                  const std::function<bool(OsuText&, double)>& set) {
        const auto change = [this, row, set](double to) {
            edit(row, [&](OsuText& text) { return set(text, to); });
        };
        const auto ask = [=, this] {
            const std::string shown = editNumberText(value());
            const auto take = [this, change, shown](const std::string& typed) {
                if (typed == shown) return;  // It is rounded, so taking it would move the notes.
                const std::optional<double> number = parseTypedNumber(typed);
                number ? change(*number) : desk_.shell.notices.tell(tr("editor.not_a_number"));
            };
            askForText(desk_, label, shown, take, [self = shared_from_this(), row] { self->show(row); });
        };
        return {.label = std::move(label),
                .help = std::move(help),
                .value = [value] { return editNumberText(value()); },
                .step = [value, change](int direction) { change(value() + direction); },
                .activate = ask};
    }

    Row offsetRow(int row, std::string label, std::string help, bool whole) {
        const auto index = [this, whole] { return whole ? 0 : section(); };
        return numberRow(
            row, std::move(label), std::move(help), [this, index] { return tempos()[index()].time; },
            [this, index](OsuText& text, double to) {
                return shiftFrom(text, index(),
                                 roundToInt(std::clamp(to - tempos()[index()].time, -1e8, 1e8)));
            });
    }

    void goToSection(int direction) {
        section_ = (section() + tempos().size() + direction) % tempos().size();
        desk_.session.seekExactly(tempos()[section()].time);
        transport_.follow();
    }

    void tap() {
        if (!transport_.playing()) return transport_.play();
        taps_.tap(desk_.shell.machine.now().ms * transport_.rate.factor());
    }

    std::vector<Row> rows() {
        const auto addPoint = [this] {
            transport_.pause();
            const double time = desk_.session.cursor();
            if (!desk_.session.edit([&](OsuText& text) { return addTempoPoint(text, time); }))
                desk_.shell.notices.tell(tr("editor.timing.point_there"));
            section_ = desk_.session.grid().sectionAt(time);
        };
        const auto removePoint = [this] {
            if (section() == 0) return desk_.shell.notices.tell(tr("editor.timing.first_stays"));
            lastRow_ = -1;
            edit(0, [this](OsuText& text) { return removeTempoPoint(text, section()); });
            section_ = desk_.session.grid().sectionAt(desk_.session.cursor());
        };
        const auto useTaps = [this] {
            if (taps_.bpm())
                edit(6, [this](OsuText& text) { return setBpm(text, section(), std::round(*taps_.bpm())); });
        };
        const auto togglePlay = [this] { transport_.playing() ? transport_.pause() : transport_.play(); };
        const auto toggleMetronome = [this] {
            transport_.metronome = !transport_.metronome;
            transport_.follow();
        };
        return {
            {.label = tr("editor.timing.point"),
             .help = tr("editor.timing.point_help"),
             .value =
                 [this, self = shared_from_this()] {
                     return tr("editor.timing.point_of", section() + 1, tempos().size());
                 },
             .step = [this](int direction) { goToSection(direction); }},
            numberRow(
                1, tr("editor.timing.bpm"), tr("editor.timing.bpm_help"), [this] { return bpm(); },
                [this](OsuText& text, double to) { return setBpm(text, section(), to); }),
            numberRow(
                2, tr("editor.timing.meter"), "", [this] { return tempos()[section()].meter; },
                [this](OsuText& text, double to) {
                    return setMeter(text, section(), roundToInt(std::clamp(to, 1.0, 16.0))), true;
                }),
            offsetRow(3, tr("editor.timing.start"), tr("editor.timing.start_help"), false),
            offsetRow(4, tr("editor.timing.offset"), tr("editor.timing.offset_help"), true),
            {.label = tr("editor.timing.tap"),
             .help = tr("editor.timing.tap_help"),
             .value = [this] { return taps_.bpm() ? tr("editor.bpm", formatFixed(*taps_.bpm(), 1)) : ""; },
             .activate = [this] { tap(); }},
            buttonRow(tr("editor.timing.use_taps"), tr("editor.timing.use_taps_help"), useTaps),
            buttonRow(tr("editor.timing.add"), "", addPoint),
            buttonRow(tr("editor.timing.remove"), tr("editor.timing.remove_help"), removePoint),
            {.label = tr("editor.timing.play"),
             .activate = togglePlay,
             .isOn = [this] { return transport_.playing(); }},
            {.label = tr("editor.metronome"), .activate = toggleMetronome, .isOn = [this] {
                 return transport_.metronome;
             }}};
    }

    EditDesk& desk_;
    EditTransport& transport_;
    std::size_t section_ = desk_.session.grid().sectionAt(desk_.session.cursor());
    TempoTaps taps_;
    int lastRow_ = -1;
    int gesture_ = 0;
};

void goToProblem(EditDesk& desk, const Problem& problem) {
    if (problem.kind == Problem::Kind::SettingsTooHigh) return showDetailsForm(desk, 6);
    desk.shell.notices.tell(describe(problem).translated());
    if (!problem.hasPlace()) return;
    desk.session.seekExactly(desk.session.grid().exact(problem.span.from));
    desk.session.selectNotes(desk.session.notesIn(problem.span));
}

}  // namespace

void showEditForm(EditDesk& desk, std::string title, std::shared_ptr<Form> form) {
    desk.show({.title = std::move(title), .items = {}, .corner = PointF{0, 70}, .form = std::move(form)});
}

void showTimingForm(EditDesk& desk, EditTransport& transport) {
    std::make_shared<TimingForm>(desk, transport)->show(1);
}

void showDetailsForm(EditDesk& desk, int row) {
    EditSession& session = desk.session;
    std::vector<Row> rows;
    for (const auto& entry : {std::pair(MapName::Title, tr("editor.details.title")),
                              std::pair(MapName::Artist, tr("editor.details.artist")),
                              std::pair(MapName::Creator, tr("editor.details.creator")),
                              std::pair(MapName::Version, tr("editor.details.version"))}) {
        const auto take = [&session, which = entry.first](const std::string& name) {
            session.edit([&](OsuText& text) {
                return setName(text, which, name),
                       name != nameIn(session.text(), which) && !trim(name).empty();
            });
        };
        const std::string name = nameIn(session.text(), entry.first);
        rows.push_back({.label = entry.second,
                        .value = [name] { return clippedValue(name); },
                        .activate =
                            [&desk, entry, name, take, index = static_cast<int>(rows.size())] {
                                askForText(desk, entry.second, name, take,
                                           [&desk, index] { showDetailsForm(desk, index); });
                            }});
    }
    rows.push_back({.label = tr("editor.details.preview"),
                    .help = tr("editor.details.preview_help"),
                    .value =
                        [&session] {
                            const Millis time = session.text().info().previewTime;
                            return time < 0 ? tr("editor.details.none") : editTimeText(time);
                        },
                    .activate =
                        [&session] {
                            session.edit([&](OsuText& text) {
                                return setPreviewTime(text, roundToInt(session.cursor())), true;
                            });
                        }});
    rows.push_back({.label = tr("editor.details.background"),
                    .help = tr("editor.details.background_help"),
                    .value =
                        [&session] {
                            const std::string& file = session.text().info().backgroundFile;
                            return file.empty() ? tr("editor.details.none") : clippedValue(file);
                        },
                    .activate = [&desk] { desk.shell.machine.askFor(Picking::Picture); }});
    for (const auto& entry : {std::pair(kOverallDifficultyKey, tr("editor.details.od")),
                              std::pair(kDrainRateKey, tr("editor.details.hp"))}) {
        rows.push_back(
            {.label = entry.second,
             .help = tr("editor.details.osu_help"),
             .value = [&session,
                       key = entry.first] { return editNumberText(difficultyIn(session.text(), key)); },
             .step =
                 [&session, key = entry.first, gesture = session.newGesture()](int direction) {
                     session.edit(
                         [&](OsuText& text) {
                             return setDifficulty(text, key, difficultyIn(text, key) + direction / 2.0), true;
                         },
                         gesture);
                 }});
    }
    const auto form = std::make_shared<Form>();
    form->setRows(std::move(rows));
    form->select(row);
    showEditForm(desk, tr("editor.details"), form);
}

void showProblems(EditDesk& desk) {
    if (desk.review().problems.empty()) return desk.shell.notices.tell(tr("editor.problems.none"));
    Popup::Content list{.title = tr("editor.problems"), .closedBy = Action::Problems};
    for (const Problem& problem : desk.review().problems) {
        list.items.push_back({describe(problem).translated(),
                              [&desk, problem] { goToProblem(desk, problem); },
                              problem.hasPlace() ? editTimeText(problem.span.from) : ""});
    }
    desk.show(std::move(list));
}

void goToNextProblem(EditDesk& desk) {
    const std::vector<Problem>& problems = desk.review().problems;
    auto next = std::ranges::find_if(problems, [&](const Problem& each) {
        return each.hasPlace() && each.span.from > desk.session.cursor() + kOnGridMs;
    });
    if (next == problems.end()) next = std::ranges::find_if(problems, &Problem::hasPlace);
    next == problems.end() ? showProblems(desk) : goToProblem(desk, *next);
}

}  // namespace koolkey
