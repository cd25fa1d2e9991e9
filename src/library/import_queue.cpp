#include "library/import_queue.h"

#include "unfinished_imports.h"

namespace koolkey {

void ImportQueue::takeUpUnfinished() {
    const auto work = [data = data_](Job& job) {
        const UnfinishedImports unfinished = takeUnfinishedImports(data);
        for (const std::filesystem::path& folder : unfinished.staleTempDirs) data.remove(folder, job.stop);
        for (const std::filesystem::path& parent : {data.root(), data.songs(), data.skins()})
            data.removeStaleTemporaries(parent, job.stop);
        return unfinished.archives;
    };
    queue_.add(work, [this](const std::vector<std::filesystem::path>& archives) {
        for (const std::filesystem::path& archive : archives) add(archive);
    });
}

void ImportQueue::add(const std::filesystem::path& archive) {
    if (pending_.empty()) importer_ = std::make_shared<Importer>(data_);
    pending_.push_back({absolutePath(archive), temporaryName()});
    if (stopped_) return;
    const auto work = [importer = importer_, pending = pending_.back()](Job& job) {
        return importer->import(
            pending.archive, [&job](double share) { return job.advance(share); }, pending.temporary);
    };
    queue_.add(work, [this](const Result<Imported>& imported) {
        if (stopped_ && !imported) return;
        const Pending done = std::move(pending_.front());
        pending_.pop_front();
        onImported_(done.archive, imported);
    });
}

std::optional<ImportQueue::State> ImportQueue::state() const {
    if (pending_.empty()) return std::nullopt;
    return State{pending_.front().archive, queue_.progress(), pending_.size() - 1};
}

void ImportQueue::stop() {
    stopped_ = true;
    queue_.stop();
}

std::function<Status(Warnings&)> ImportQueue::noteUnfinished() const {
    UnfinishedImports unfinished;
    for (const Pending& each : pending_) unfinished.archives.push_back(each.archive);
    if (!pending_.empty()) unfinished.staleTempDirs.emplace_back(pending_.front().temporary);
    return [data = data_, unfinished](Warnings&) { return noteUnfinishedImports(data, unfinished); };
}

}  // namespace koolkey
