#include "app/rig/rig.h"

#include <chrono>
#include <thread>

#include "chart/parse_osu.h"
#include "play/autoplay.h"
#include "render/image_file.h"

namespace koolkey::test {
namespace {

constexpr std::chrono::seconds kRigPatience{60};
constexpr int kMostFramesWaited = 5000;
constexpr double kLongestScriptedPlayMs = 600'000;

}  // namespace

Rig::Rig()
    : guardedFiles(systemFiles()),
      environment{.data = {scratch / "data", portablePlatform(files)},
                  .exeFolder = scratch / "game",
                  .findGames = [] { return std::vector<FoundGame>(); },
                  .graphics = test::graphics(),
                  .embedded = test::embedded(),
                  .logWarning = [this](std::string_view line) { warnings_.append(line) += '\n'; },
                  .printLine = [this](std::string_view line) { printed_.append(line) += '\n'; },

                  .manualJobs = true} {
    guardedFiles.before = [this](FileOp, const std::filesystem::path& path) {
        if (std::this_thread::get_id() != frameThread_ || !inFrame_ || machine_->waiting) return Status();
        // The last frame waits for the saves, and writes a script's result.
        if (!game().screens.quitting() && path != pathFromUtf8(options_.resultFile.value_or("")))
            fail(__FILE__, __LINE__, "A frame touched the disk at " + utf8(path));
        return Status();
    };
}

Rig::~Rig() {  // NOLINT(bugprone-exception-escape)
    while (running()) close();
}

std::filesystem::path Rig::addMap(const MapSketch& map) const {
    const std::filesystem::path folder = environment.data.songs() / pathFromUtf8(map.title);
    writeAll(folder / "song.ogg", "");
    writeAll(folder / pathFromUtf8(map.version + ".osu"), map.text());
    return folder / pathFromUtf8(map.version + ".osu");
}

Rig& Rig::start(const std::vector<std::string>& arguments) {
    REQUIRE(!running());
    core_.reset();
    const Result<CommandLine> options = parseCommandLine(arguments);
    REQUIRE(options);
    options_ = *options;
    if (!sync) options_.noSync = true;
    core_ = std::make_unique<Core>(options_, environment, [this](const Preferences& preferences) {
        auto machine = std::make_unique<ScriptedMachine>(preferences.soundDevice());
        machine_ = machine.get();
        machine_->events.width = windowSize.width;
        machine_->events.height = windowSize.height;
        machine_->events.focused = true;
        return machine;
    });
    game().ui.transcribeInto(transcript_);
    if (!motion) game().preferences.settings().motion = false;
    core_->start();
    frames(0);
    frames(1);
    return *this;
}

Rig& Rig::startWith(const MapSketch& map) {
    addMap(map);
    start();
    app().selection.reveal(mapKeyOf(map.text()));
    frames(2);
    return *this;
}

void Rig::frames(int count) {
    for (; running(); --count) {
        // Jobs take no scripted time.
        const bool stood = std::exchange(machine_->clockStands, true);
        while (running() && runJobs()) step();
        machine_->clockStands = stood;
        if (count == 0 || !running()) return;
        step();
    }
}

void Rig::step() {
    inFrame_ = true;
    core_->step();
    inFrame_ = false;
}

bool Rig::runJobs() {
    bool any = false;
    for (const Priority priority : {Priority::Save, Priority::Interactive, Priority::Background}) {
        while (environment.manualJobs && !held.contains(priority) && app().jobs.runNext(priority)) any = true;
    }
    return any;
}

Rig& Rig::hold(Key key) {
    if (isMouseButton(key)) machine_->ime.complete();
    if (key != Key::Enter || machine_->ime.pressEnter()) machine_->setKey(key, true, machine_->now());
    frames(1);
    return *this;
}

Rig& Rig::release(Key key) {
    machine_->setKey(key, false, machine_->now());
    frames(1);
    return *this;
}

Rig& Rig::press(Chord chord) {
    for (const bool down : {true, false}) {
        machine_->setKey(Key::LeftCtrl, down && chord.ctrl, machine_->now());
        machine_->setKey(Key::LeftAlt, down && chord.alt, machine_->now());
        machine_->setKey(Key::LeftShift, down && chord.shift, machine_->now());
        down ? hold(chord.key) : release(chord.key);
    }
    return *this;
}

Rig& Rig::press(Key key, int times) {
    for (; times > 0; --times) press(Chord{key});
    return *this;
}

Rig& Rig::type(const std::string& text) {
    if (machine_->inputMode == InputMode::Text) machine_->events.text.finished += text;
    frames(1);
    return *this;
}

Rig& Rig::compose(const std::string& unfinished, const std::string& finished) {
    if (machine_->inputMode == InputMode::Text) machine_->ime.compose({unfinished}, finished);
    frames(1);
    return *this;
}

Rect Rig::placeOf(std::string_view text) const {
    for (auto line = transcript_.rbegin(); line != transcript_.rend(); ++line) {
        if (line->text.find(text) != std::string::npos) return line->area;
    }
    CHECK_CONTAINS(screen(), text);
    throw Abandoned{};
}

Rig& Rig::click(std::string_view text) {
    const Rect area = placeOf(text);
    return clickAt({area.x + area.width / 2, area.y + area.height / 2});
}

Rig& Rig::clickAt(Point at, Key button) {
    machine_->events.mouse = machine_->events.pressedAt = at;
    return press(button);
}

Rig& Rig::drag(Point from, Point to) {
    machine_->events.mouse = machine_->events.pressedAt = from;
    hold(Key::MouseLeft);
    machine_->events.mouse = to;
    frames(1);
    return release(Key::MouseLeft);
}

Rig& Rig::turnWheel(int steps) {
    machine_->events.wheelSteps = -steps;
    frames(1);
    return *this;
}

Rig& Rig::drop(const std::filesystem::path& path) {
    machine_->events.offeredPaths.push_back(path);
    frames(1);
    return *this;
}

Rig& Rig::loseFocus() {
    machine_->ime.complete();
    machine_->events.focused = false;
    machine_->releaseKeysUnread();
    frames(2);
    return *this;
}

Rig& Rig::regainFocus() {
    machine_->events.focused = true;
    frames(1);
    return *this;
}

Rig& Rig::close() {
    machine_->events.closeRequested = true;
    frames(1);
    return *this;
}

Rig& Rig::wait(double ms) {
    for (const Instant until = machine_->now() + ms; running() && machine_->now() < until;) frames(1);
    return *this;
}

void Rig::perform(const std::vector<LaneEdge>& edges, const std::function<bool()>& done) {
    const PerLane<Key> keys = laneKeys({});
    double reached = songTime();
    machine_->afterWait = [&] {
        const double time = songTime();
        auto edge = std::ranges::upper_bound(edges, std::exchange(reached, time), {}, &LaneEdge::time);
        for (; edge != edges.end() && edge->time <= time; ++edge) {
            machine_->setKey(keys[edge->lane], edge->down, machine_->now() + (edge->time - time));
        }
    };
    const Instant limit = machine_->now() + kLongestScriptedPlayMs;
    while (running() && !done() && machine_->now() < limit) frames(1);
    machine_->afterWait = nullptr;
    REQUIRE(machine_->now() < limit);
}

Rig& Rig::playUntil(double songMs, const std::vector<LaneEdge>& edges) {
    perform(edges, [this, songMs, before = machine_->title] {
        return songTime() >= songMs || machine_->title != before;
    });
    return *this;
}

Rig& Rig::playToScreen(std::string_view text, const std::vector<LaneEdge>& edges) {
    perform(edges, [this, text] { return machine_->title.find(text) != std::string::npos; });
    return *this;
}

Rig& Rig::playUntilShown(std::string_view text, const std::vector<LaneEdge>& edges) {
    perform(edges, [this, text] { return shows(text); });
    return *this;
}

Rig& Rig::letTimePassUntil(const std::function<bool()>& done) {
    const auto limit = std::chrono::steady_clock::now() + kRigPatience;
    // Without threads of its own the game needs no real time, so a wait that is in vain ends sooner.
    for (int waited = 0; !done(); frames(1)) {
        if (std::chrono::steady_clock::now() > limit ||
            (environment.manualJobs && ++waited > kMostFramesWaited)) {
            fail(__FILE__, __LINE__,
                 "Waited in vain at: " + machine_->title + '|' + screen() + '\n' + warnings_);
            throw Abandoned{};
        }
        std::this_thread::yield();
    }
    return *this;
}

Rig& Rig::waitFor(const std::function<bool()>& done) {
    machine_->clockStands = true;
    letTimePassUntil(done);
    machine_->clockStands = false;
    return *this;
}

std::string Rig::title() const {
    constexpr std::string_view kStart = "Koolkey - ";
    return machine_->title.starts_with(kStart) ? machine_->title.substr(kStart.size()) : "";
}

std::string Rig::screen() const {
    std::string text;
    for (const Ui::Written& line : transcript_) text += line.text + '|';
    return text;
}

std::string Rig::averageError() {
    press(Action::NextTab);
    const auto caption = std::ranges::find(transcript_, tr("figures.mean"), &Ui::Written::text);
    REQUIRE(caption != transcript_.end());
    std::string figure = std::next(caption)->text;
    press(Action::PreviousTab);
    return figure;
}

std::vector<Replay> Rig::savedPlays() const {
    std::vector<Replay> plays;
    const Folder scores = Folder::onDisk(standardFiles(), environment.data.scores());
    for (const Folder::File& file : scores.files()) {
        if (Result<Replay> play = loadReplay(standardFiles(), file.path)) plays.push_back(std::move(*play));
    }
    std::ranges::sort(plays, {}, [](const Replay& play) { return play.summary.playedAt; });
    return plays;
}

std::filesystem::path Rig::storePlay(const Replay& replay) const {
    const Play play = unsavedPlay(environment.data, replay);
    REQUIRE(savePlay(environment.data, play));
    return pathFromUtf8(play.file);
}

Settings Rig::savedSettings() const {
    Warnings ignored;
    return SettingsStore(environment.data).load(ignored);
}

void Rig::savePicture(const std::filesystem::path& png) const {
    REQUIRE(savePng(test::graphics(), machine_->presented, standardFiles(), png));
}

std::vector<LaneEdge> edgesFor(const MapSketch& map, Millis lateMs, const Mods& mods) {
    std::vector<LaneEdge> edges = autoplayEdges(applyMods(*parseOsu(map.text()), mods));
    for (LaneEdge& edge : edges) edge.time += lateMs;
    return edges;
}

std::vector<LaneEdge> without(std::vector<LaneEdge> edges, TimeSpan span) {
    std::erase_if(edges,
                  [span](const LaneEdge& edge) { return edge.time >= span.from && edge.time <= span.to; });
    return edges;
}

}  // namespace koolkey::test
