#include "app/rig/tour.h"

#include <cstdlib>
#include "app/rig/text_check.h"
#include "base/files.h"
#include "base/text.h"

namespace koolkey::test {
namespace {

std::string tourOption(const char* name, const char* usual) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return value ? value : usual;
}

}  // namespace

Tour::Tour() {
    // No window has less room than this.
    const std::string size = tourOption("KOOLKEY_TOUR_SIZE", "1100x720");
    const std::vector<std::string_view> sides = split(size, 'x');
    REQUIRE(sides.size() == 2 && parseInteger(sides[0]) > 0 && parseInteger(sides[1]) > 0);
    windowSize = {std::stoi(std::string(sides[0])), std::stoi(std::string(sides[1]))};
    speak(*this, tourOption("KOOLKEY_TOUR_LANGUAGE", "xx"));
}

Tour::~Tour() {
    if (!flaws_.empty()) fail(__FILE__, __LINE__, flaws_);
}

void Tour::check(const std::string& name) {
    TextRules rules = textRulesOf(*this);
    rules.ownWords.insert(rules.ownWords.end(), ownWords.begin(), ownWords.end());
#ifdef _WIN32
    // Widths there depend on the fonts that are installed.
    rules.mustFit = !tourOption("KOOLKEY_TOUR", "").empty();
#endif
    const std::string flaws = flawsOfScreen(*this, rules);
    for (std::string_view rest = flaws; !rest.empty();) {
        const std::string flaw(takeLine(rest));
        if (!flaw.empty() && reported_.insert(flaw).second)
            flaws_.append("\n").append(name).append(": ").append(flaw);
    }
}

Tour& Tour::stop(const std::string& name) {
    machine().events.width = windowSize.width;
    machine().events.height = windowSize.height;
    wait(2 * ScriptedMachine::kFrameMs);
    if (written().empty()) fail(__FILE__, __LINE__, name + " has no text");
    check(name);
    if (const std::string folder = tourOption("KOOLKEY_TOUR", ""); !folder.empty()) {
        std::filesystem::create_directories(pathFromUtf8(folder));
        savePicture(pathFromUtf8(folder) / (name + ".png"));
    }
    return *this;
}

Tour& Tour::visit(Action action, const std::string& name) {
    const std::string before = screen();
    press(action);
    if (stop(name).screen() == before) fail(__FILE__, __LINE__, name + " did not open");
    press(Action::Back);
    return *this;
}

Tour& Tour::visit(std::unique_ptr<Screen> opened, const std::string& name) {
    const Screen* wanted = opened.get();
    game().screens.push(std::move(opened));
    waitFor([&] { return game().screens.top() == wanted; });
    stop(name).game().screens.pop();
    wait(1);
    return *this;
}

Tour& Tour::stopAtEachRow(const std::string& name) {
    // Some rows in a run may have no help, and so look alike.
    constexpr int kMostAlike = 4;
    stop(name);
    for (int alike = 0; alike < kMostAlike;) {
        const std::string before = screen();
        alike = press(Action::Down).screen() == before ? alike + 1 : 0;
        if (alike == 0) check(name);
    }
    return stop(name + "-end");
}

Tour& Tour::hurry() {
    machine().events.width = 220;
    machine().events.height = 144;
    return *this;
}

}  // namespace koolkey::test
