#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "base/jobs.h"
#include "library/import.h"

namespace koolkey {

// Imports archives one after another in the background. What is unfinished when the game ends is noted in the
// data folder, and taken up by the next start. Not thread-safe.
class ImportQueue {
public:
    struct State {
        std::filesystem::path archive;
        JobProgress progress;
        std::size_t waiting = 0;  // It counts those after this one.
    };
    using OnImported =
        std::function<void(const std::filesystem::path& archive, const Result<Imported>& imported)>;

    ImportQueue(Jobs& jobs, DataFolder data, OnImported onImported)
        : queue_(jobs, Priority::Background),
          sweep_(jobs, Priority::Background),
          data_(std::move(data)),
          onImported_(std::move(onImported)) {}

    // Queues what earlier runs left unfinished, and clears away what they left half-made. What is no archive
    // goes to `onSong`.
    void takeUpUnfinished(std::function<void(const std::filesystem::path&)> onSong = nullptr);
    void add(const std::filesystem::path& archive);
    // Gives nothing while there is nothing to import.
    std::optional<State> state() const;
    // An import that ends in spite of it is still told.
    void stop();
    // Gives the work of noting what a stop has left, and the songs that wait for maps. Its error names the
    // files that will not be taken up.
    std::function<Status(Warnings&)> noteUnfinished(
        const std::vector<std::filesystem::path>& songs = {}) const;

private:
    struct Pending {
        std::filesystem::path archive;
        std::string temporary;
    };

    JobQueue queue_;
    JobQueue sweep_;
    DataFolder data_;
    OnImported onImported_;
    std::shared_ptr<Importer> importer_;
    std::deque<Pending> pending_;
    bool stopped_ = false;
};

}  // namespace koolkey
