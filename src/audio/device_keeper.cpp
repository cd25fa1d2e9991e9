#include "audio/device_keeper.h"

#include <algorithm>
#include <utility>

namespace koolkey {
namespace {

constexpr const char* kNotResponding = "audio.device_hung";
constexpr double kReopenEveryMs = 1000;
// A device may keep a play waiting this long. It gets more while its driver loads, and less after a failure.
constexpr double kFirstPatienceMs = 5000;
constexpr double kDevicePatienceMs = 1500;
constexpr double kShortPatienceMs = 200;
// The whole process may have been held up, so an overdue thread gets this long from when it is found.
constexpr double kLastChanceMs = 100;

static_assert(DeviceChoice::kLongestBufferMs == SoundOutput::kMostQueuedBlocks * msAt(kBlockFrames));

}  // namespace

DeviceKeeper::DeviceKeeper(SoundOutput& output, DeviceChoice choice)
    : output_(output), chosen_(std::move(choice)) {}

void DeviceKeeper::choose(const DeviceChoice& choice) {
    const std::scoped_lock lock(mutex_);

    if (choice.name == chosen_.name && choice.bufferMs == chosen_.bufferMs) return;
    chosen_.name = choice.name;
    chosen_.bufferMs = choice.bufferMs;
    choiceChanged_ = true;
    output_.wake();
}

DeviceStatus DeviceKeeper::status() {
    const bool stuck = hung();
    const std::scoped_lock lock(mutex_);
    DeviceStatus status{name_, problem_, publishedMs_, tuned_};
    if (tuned_.contains(name_)) status.tuned[name_] = publishedTunedMs_;
    if (stuck) status.problem = msg(kNotResponding);
    if (!status.problem.empty()) status.name.clear();
    if (status.name.empty()) status.bufferMs = 0;
    return status;
}

bool DeviceKeeper::hung() {
    const Instant at = output_.now();
    const double since = busySince_;
    if (at.ms - since < patienceMs()) return false;
    if (std::exchange(overdueTurn_, since) != since) overdueAt_ = at;
    // No event depends on giving up a device that has failed already.
    return failed_ || at - overdueAt_ >= kLastChanceMs;
}

double DeviceKeeper::patienceMs() const {
    if (failed_) return kShortPatienceMs;
    return everOpened_ ? kDevicePatienceMs : kFirstPatienceMs;
}

void DeviceKeeper::seek() {
    seeking_ = true;
    retryAt_.reset();
    if (output_.listing()) return;
    listingSince_ = output_.now();
    output_.startListing();
}

DeviceKeeper::Event DeviceKeeper::advance() {
    if (choiceChanged_.exchange(false)) takeChoice();
    if (retryAt_ && output_.now() >= *retryAt_) seek();
    if (!seeking_) return Event::None;
    if (!output_.listing()) {
        seeking_ = false;
        return openName_ == output_.resolve(*wanted_) ? Event::None : open();
    }
    if (output_.now() - listingSince_ < (isOpen() ? kShortPatienceMs : patienceMs())) return Event::None;
    seeking_ = false;
    return isOpen() ? Event::None : Event::Lost;
}

void DeviceKeeper::takeChoice() {
    std::unique_lock lock(mutex_);
    fixedMs_ = chosen_.bufferMs;
    const bool anotherDevice = std::exchange(wanted_, chosen_.name) != chosen_.name;
    lock.unlock();
    if (fixedMs_) {
        fixedMs_ = std::clamp(*fixedMs_, DeviceChoice::kShortestBufferMs, DeviceChoice::kLongestBufferMs) /
                   DeviceChoice::kBufferStepMs * DeviceChoice::kBufferStepMs;
    }
    publishBuffer();
    if (anotherDevice) seek();
}

DeviceKeeper::Event DeviceKeeper::open() {
    close();
    const Result<std::string> name = output_.open(*wanted_);
    if (!name) {
        fail(name.error().message);
        return Event::Changed;
    }
    openName_ = *name;
    openedAt_ = output_.now();
    everOpened_ = true;
    {
        const std::scoped_lock lock(mutex_);
        if (tuned_.contains(name_)) tuned_[name_] = tuner_.lengthMs();
        if (tuned_.empty() || name_ != *name) {
            const int firstMs =
                chosen_.tuneFrom.try_emplace(*name, DeviceChoice::kUsualBufferMs).first->second;
            tuner_ = BufferTuner(tuned_.try_emplace(*name, firstMs).first->second);
        }
        name_ = *name;
        publishBuffer();
    }
    tuner_.beginStream();
    return Event::Changed;
}

void DeviceKeeper::heardPlaying() {
    if (!failed_) return;
    const std::scoped_lock lock(mutex_);
    problem_ = {};
    failed_ = false;
}

bool DeviceKeeper::givenUp() const {
    return failed_ && !seeking_ && (!isOpen() || output_.now() - openedAt_ > kShortPatienceMs);
}

void DeviceKeeper::lose() {
    fail(msg(kNotResponding));
    close();
}

void DeviceKeeper::close() {
    if (std::exchange(openName_, std::nullopt)) output_.close();
}

void DeviceKeeper::fail(Message problem) {
    retryAt_ = output_.now() + kReopenEveryMs;
    const std::scoped_lock lock(mutex_);
    problem_ = std::move(problem);
    failed_ = true;
}

void DeviceKeeper::publishBuffer() {
    publishedMs_ = bufferMs();
    publishedTunedMs_ = tuner_.lengthMs();
}

}  // namespace koolkey
