#pragma once

#include <functional>
#include <map>
#include <string>

#include "base/jobs.h"

namespace koolkey {

// Writes something, and may be called again after an error. It must own what it uses.
using SaveJob = std::function<Status(Warnings&)>;

// Holds on to each save until it has worked. One that fails never keeps another waiting. Not thread-safe.
class Saver {
public:
    struct Events {
        // It is called once for each cause.
        std::function<void(const Message& problem)> failed = [](const Message&) {};
        // All that had failed is saved now.
        std::function<void()> recovered = [] {};
    };

    Saver(Jobs& jobs, Events events) : queue_(jobs, Priority::Save), events_(std::move(events)) {}

    // Takes the place of an unsaved job with the same name.
    void save(const std::string& name, SaveJob job, std::function<void()> onSaved = [] {});
    // Tries the failed ones again.
    void retry();
    // Whether a save is waiting for the disk.
    bool busy() const { return queue_.busy(); }
    bool allSaved() const { return unsaved_.empty(); }
    // Says why things are unsaved, each cause once.
    Warnings problems() const;

private:
    struct Unsaved {
        SaveJob job;
        std::function<void()> onSaved;
        bool queued = false;
        bool due = false;  // It was replaced or retried after it had been queued.
        Message problem;
    };

    void start(const std::string& name);
    void finish(const std::string& name, const Status& outcome);

    JobQueue queue_;
    Events events_;
    std::map<std::string, Unsaved> unsaved_;
};

}  // namespace koolkey
