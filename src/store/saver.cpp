#include "store/saver.h"

#include <algorithm>
#include <utility>

namespace koolkey {

void Saver::save(const std::string& name, SaveJob job, std::function<void()> onSaved) {
    unsaved_[name].job = std::move(job);
    unsaved_[name].onSaved = std::move(onSaved);
    start(name);
}

void Saver::retry() {
    for (const auto& [name, unsaved] : unsaved_) {
        if (!unsaved.problem.empty()) start(name);
    }
}

void Saver::start(const std::string& name) {
    Unsaved& unsaved = unsaved_.at(name);
    unsaved.due = std::exchange(unsaved.queued, true);
    if (unsaved.due) return;
    queue_.add([save = unsaved.job](Job& job) { return save(job.warnings); },
               [this, name](const Status& outcome) { finish(name, outcome); });
}

void Saver::finish(const std::string& name, const Status& outcome) {
    Unsaved& unsaved = unsaved_.at(name);
    unsaved.queued = false;
    const Message before = std::exchange(unsaved.problem, outcome ? Message() : outcome.error().message);
    if (!outcome && unsaved.problem != before) events_.failed(unsaved.problem);
    if (outcome && !before.empty() && problems().empty()) events_.recovered();
    if (unsaved.due) return start(name);
    if (outcome) unsaved_.extract(name).mapped().onSaved();
}

Warnings Saver::problems() const {
    Warnings causes;
    for (const auto& entry : unsaved_) {
        const Message& problem = entry.second.problem;
        if (!problem.empty() && std::ranges::count(causes, problem) == 0) causes.push_back(problem);
    }
    return causes;
}

}  // namespace koolkey
