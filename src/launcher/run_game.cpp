#include "launcher/commands.h"

#include <thread>

#include "app/core.h"
#include "win32/acm.h"
#include "win32/clock.h"
#include "win32/console.h"
#include "win32/crash_log.h"
#include "win32/embedded.h"
#include "win32/frame_pacer.h"
#include "win32/gdi_surface.h"
#include "win32/key_layout.h"
#include "win32/known_folders.h"
#include "win32/shell.h"
#include "win32/sound_system.h"
#include "win32/wide.h"
#include "win32/window.h"
#include "win32/windows_graphics.h"
#include "win32/windows_locale.h"
#include "win32/windows_platform.h"
#include "win32/windows_system_info.h"

namespace koolkey {
namespace {

class WindowsMachine final : public Machine {
public:
    explicit WindowsMachine(Preferences& preferences)
        : sampler_([this](int lane) { sound_->pressLane(lane); }),
          window_({preferences.windowSize().width, preferences.windowSize().height}, preferences.fullscreen(),
                  sampler_, preferences.windowOptions()) {
        setOwnerOfQuestions(window_.handle());
        sound_.emplace(preferences.soundDevice());
    }

    Window& window() { return window_; }

    Instant now() const override { return koolkey::now(); }
    std::string labelOf(Chord chord) const override { return window_.labelOf(chord); }
    KeySource& keys() override { return sampler_; }
    SoundEngine& sound() override { return *sound_; }
    std::vector<std::string> soundDeviceNames() const override { return koolkey::soundDeviceNames(); }

    WindowEvents takeEvents() override { return window_.takeEvents(); }
    void setTitle(const std::string& title) override { window_.setTitle(title); }
    void comeToFront() override { window_.comeToFront(); }
    void setFullscreen(bool fullscreen) override { window_.setFullscreen(fullscreen); }
    void setInputMode(InputMode mode, const PerLane<Key>& lanes) override {
        window_.setInputMode(mode, lanes);
    }
    void setCaret(const Rect& caret) override { window_.setCaret(caret); }
    void abandonComposition() override { window_.abandonComposition(); }
    std::unique_ptr<Surface> makeSurface(Size size) override {
        return std::make_unique<GdiSurface>(size, window_.handle());
    }
    void noteActivity(std::string_view activity) override { koolkey::noteActivity(activity); }

    void openInbox(const std::filesystem::path& dataFolder) override { inbox_.emplace(dataFolder); }
    std::vector<std::filesystem::path> takeFromInbox() override {
        return inbox_ ? inbox_->take() : std::vector<std::filesystem::path>();
    }

    void askFor(Picking what) override { window_.askFor(what); }
    void askWhereToSave(const std::string& suggestedName) override { window_.askWhereToSave(suggestedName); }
    std::function<void(const std::filesystem::path&)> explorer() override { return koolkey::showInExplorer; }

    std::string clipboard() override { return narrow(clipboardText(window_.handle())); }
    void setClipboard(const std::string& text) override { setClipboardText(window_.handle(), widen(text)); }
    std::function<bool(std::string_view)> pictureCopier() override {
        return [owner = window_.handle()](std::string_view dib) { return setClipboardPicture(owner, dib); };
    }
    int virtualKeyAt(Key place) const override { return virtualKeyOf(place, window_.keyboardLayout()); }

    Instant waitForNextFrame(int limit, double displayHz) override {
        return pacer_.waitForNextFrame(limit, displayHz);
    }
    FramePacing pacing() const override { return pacer_.pacing(); }
    void wake() override { SetEvent(window_.wakeEvent()); }
    void rest(int mostMs) override {
        const std::array events{window_.wakeEvent(), sampler_.edgeEvent()};
        pacer_.rest(events, static_cast<DWORD>(mostMs));
    }

private:
    // Made after the window, which loading the drivers would slow, and ended after it too.
    std::optional<SoundSystem> sound_;
    KeySampler sampler_;
    Window window_;
    FramePacer pacer_;
    std::optional<Inbox> inbox_;
};

}  // namespace

DataFolder dataFolderOf(const CommandLine& options) {
    return {options.dataFolder ? pathFromUtf8(*options.dataFolder) : defaultDataFolder(), windowsPlatform()};
}

bool fillsScreen(Size size) {
    return size.width == GetSystemMetrics(SM_CXSCREEN) && size.height == GetSystemMetrics(SM_CYSCREEN);
}

bool handOverArchives(const CommandLine& options, Inbox& inbox, DWORD patienceMs) {
    std::vector<std::filesystem::path> archives(options.paths.size());
    std::ranges::transform(options.paths, archives.begin(), pathFromUtf8);
    return !archives.empty() && std::ranges::all_of(archives, [](const auto& path) {
        return isAddedFile(windowsFiles(), path);
    }) && inbox.offer(archives, patienceMs);
}

Environment environmentOf(const CommandLine& options) {
    return {dataFolderOf(options),
            exeFolder(),
            [] { return findGames(windowsSystemInfo(), windowsFiles()); },
            acmCodecs(),
            windowsGraphics(),
            embeddedFiles(),
            options.size && fillsScreen(*options.size),
            printErrorLine,
            printLine,
            [] { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST); },
            windowsLanguage(),
            {windowsDayText, windowsTimeText},
            translateCrashMessage,
            /*welcomes=*/true,
            knownFolder(KnownFolder::Music).value_or(std::filesystem::path())};
}

int runGame(const CommandLine& options) {
    const Environment environment = environmentOf(options);
    Window* window = nullptr;
    const auto core = std::make_unique<Core>(options, environment, [&window](Preferences& preferences) {
        auto machine = std::make_unique<WindowsMachine>(preferences);
        window = &machine->window();
        return machine;
    });
    std::jthread frames([&] {
        core->start();
        while (!core->ended()) core->step();
        window->stopPumping();
    });
    window->pump();
    frames.join();
    return core->exitCode();
}

}  // namespace koolkey
