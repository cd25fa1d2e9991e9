#include "win32/sound_system.h"

#include <windows.h>

#include <avrt.h>
#include <mmsystem.h>

#include <algorithm>
#include <atomic>

#include "audio/device_list.h"
#include "audio/sound_output.h"
#include "base/text.h"
#include "win32/acm.h"
#include "win32/clock.h"
#include "win32/handles.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

// This is DRVM_MAPPER_PREFERRED_GET, from the driver kit's mmddk.h.
constexpr UINT kAskPreferredDevice = 0x2015;
constexpr int kWaveFrameBytes = 4;

constexpr int kNamesWaitMs = 300;

std::atomic<int> threadsUsingWaveOut = 0;

UINT preferredWaveDevice() {
    DWORD preferred = 0;
    DWORD flags = 0;
    waveOutMessage(reinterpret_cast<HWAVEOUT>(static_cast<UINT_PTR>(WAVE_MAPPER)), kAskPreferredDevice,
                   reinterpret_cast<DWORD_PTR>(&preferred), reinterpret_cast<DWORD_PTR>(&flags));
    return preferred;
}

// Windows cuts names at 31 characters, so two devices can share one. The later get a number.
DeviceList::Devices waveDevices() {
    ++threadsUsingWaveOut;
    DeviceList::Devices devices;
    const UINT count = waveOutGetNumDevs();
    const UINT preferred = count > 0 ? preferredWaveDevice() : 0;
    for (UINT id = 0; id < count; ++id) {
        WAVEOUTCAPSW caps{};
        if (waveOutGetDevCapsW(id, &caps, sizeof caps) != MMSYSERR_NOERROR) continue;
        caps.szPname[MAXPNAMELEN - 1] = 0;
        const std::string given(trim(narrow(caps.szPname)));
        std::string name = given;
        for (int twin = 2; std::ranges::count(devices, name, &ListedDevice::name) > 0; ++twin) {
            name = given + " #" + std::to_string(twin);
        }
        devices.push_back({id, name, id == preferred});
    }
    --threadsUsingWaveOut;
    return devices;
}

// The default is opened by its number, not through the mapper, which would move the sound to another device,
// with another latency, without a word.
std::optional<ListedDevice> findWaveDevice(const DeviceList::Devices& devices, const std::string& wanted) {
    if (devices.empty()) return std::nullopt;
    auto found = std::ranges::find(devices, wanted, &ListedDevice::name);
    if (found == devices.end()) found = std::ranges::find(devices, true, &ListedDevice::isDefault);
    return found != devices.end() ? *found : devices.front();
}

class WaveOutput final : public SoundOutput {
public:
    ~WaveOutput() override { close(); }

    void runUrgently(const std::function<void()>& life) override {
        // This priority holds if the scheduler's service is turned off.
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
        DWORD taskIndex = 0;
        const auto task =
            own(AvSetMmThreadCharacteristicsW(L"Pro Audio", &taskIndex), AvRevertMmThreadCharacteristics);
        ++threadsUsingWaveOut;
        life();
        --threadsUsingWaveOut;
    }

    void startListing() override { list_.refresh(); }
    bool listing() override { return list_.refreshing(); }

    std::string resolve(const std::string& wanted) override {
        return findWaveDevice(list_.devices(), wanted).value_or(ListedDevice{}).name;
    }

    Result<std::string> open(const std::string& wanted) override {
        const std::optional<ListedDevice> device = findWaveDevice(list_.devices(), wanted);
        if (!device) return Error{msg("audio.no_device")};
        if (const MMRESULT result = openStream(device->id); result != MMSYSERR_NOERROR) {
            close();
            return Error{msg("audio.device_not_opened", device->name, result)};
        }
        return device->name;
    }

    void close() override {
        if (!handle_) return;
        waveOutReset(handle_);
        for (int i = 0; i < kMostQueuedBlocks; ++i)
            waveOutUnprepareHeader(handle_, &blocks_[i].header, sizeof(WAVEHDR));
        // A driver that will not give its blocks back may still write to them, so they cannot be freed.
        if (waveOutClose(handle_) == WAVERR_STILLPLAYING) unreturned_.push_back(std::move(blocks_));
        handle_ = nullptr;
    }

    std::optional<Progress> progress() override {
        while (queued_ > 0 && blocks_[oldest_].isDone()) {
            oldest_ = (oldest_ + 1) % kMostQueuedBlocks;
            --queued_;
        }
        MMTIME time{};
        time.wType = TIME_BYTES;
        if (waveOutGetPosition(handle_, &time, sizeof time) != MMSYSERR_NOERROR) return std::nullopt;
        // The driver may answer in another unit. Each is a 32-bit count that wraps.
        const auto step = static_cast<std::int32_t>(time.u.cb - static_cast<DWORD>(position_));
        position_ += std::max(step, 0);
        switch (time.wType) {
            case TIME_BYTES: return Progress{position_ / kWaveFrameBytes, queued_};
            case TIME_SAMPLES: return Progress{position_, queued_};
            case TIME_MS: return Progress{frameAt(static_cast<double>(position_)), queued_};
            default: return std::nullopt;
        }
    }

    bool write(const PcmBlock& pcm) override {
        Block& block = blocks_[(oldest_ + queued_++) % kMostQueuedBlocks];
        block.pcm = pcm;
        block.header.dwFlags &= ~static_cast<DWORD>(WHDR_DONE);
        return waveOutWrite(handle_, &block.header, sizeof(WAVEHDR)) == MMSYSERR_NOERROR;
    }

    bool reset() override {
        // Every block has been handed back by the time that this returns.
        queued_ = 0;
        position_ = 0;
        return waveOutReset(handle_) == MMSYSERR_NOERROR;
    }

    void wait(int mostMs) override { WaitForSingleObject(signal_.get(), mostMs); }

    void wake() override { SetEvent(signal_.get()); }

    Instant now() const override { return koolkey::now(); }

private:
    struct Block {
        WAVEHDR header{};
        PcmBlock pcm{};

        // The driver sets the flag from a thread of its own.
        bool isDone() const { return (static_cast<const volatile DWORD&>(header.dwFlags) & WHDR_DONE) != 0; }
    };

    MMRESULT openStream(UINT id) {
        const WAVEFORMATEX format{WAVE_FORMAT_PCM, 2,  kMixRate, kMixRate * kWaveFrameBytes,
                                  kWaveFrameBytes, 16, 0};
        HWAVEOUT opened = nullptr;
        MMRESULT result =
            waveOutOpen(&opened, id, &format, reinterpret_cast<DWORD_PTR>(signal_.get()), 0, CALLBACK_EVENT);
        if (result != MMSYSERR_NOERROR) return result;
        handle_ = opened;
        blocks_ = std::make_unique<Block[]>(kMostQueuedBlocks);
        queued_ = 0;
        position_ = 0;
        for (int i = 0; i < kMostQueuedBlocks && result == MMSYSERR_NOERROR; ++i) {
            blocks_[i].header.lpData = reinterpret_cast<char*>(blocks_[i].pcm.data());
            blocks_[i].header.dwBufferLength = sizeof(PcmBlock);
            result = waveOutPrepareHeader(handle_, &blocks_[i].header, sizeof(WAVEHDR));
        }
        return result;
    }

    DeviceList list_{waveDevices};
    UniqueHandle signal_{CreateEventW(nullptr, FALSE, FALSE, nullptr)};
    HWAVEOUT handle_ = nullptr;
    std::unique_ptr<Block[]> blocks_;
    std::vector<std::unique_ptr<Block[]>> unreturned_;
    int oldest_ = 0;
    int queued_ = 0;
    std::int64_t position_ = 0;
};

}  // namespace

SoundSystem::SoundSystem(DeviceChoice device)
    : SoundEngine(std::make_unique<WaveOutput>(), acmCodecs(), std::move(device)) {}

std::vector<std::string> soundDeviceNames() {
    static DeviceList list(waveDevices);
    list.refresh();
    std::vector<std::string> names;
    for (ListedDevice& device : list.devices(kNamesWaitMs)) names.push_back(std::move(device.name));
    return names;
}

int exitDespiteSound(int exitCode) {
    if (threadsUsingWaveOut > 0) TerminateProcess(GetCurrentProcess(), static_cast<UINT>(exitCode));
    return exitCode;
}

}  // namespace koolkey
