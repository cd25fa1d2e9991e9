#include "win32/inbox.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "base/files.h"
#include "win32/windows_files.h"

namespace koolkey {
namespace {

constexpr std::size_t kInboxCharacters = 1 << 18;
// Each copy ahead has its own patience, so only one that is frozen takes this long.
constexpr DWORD kLongestWaitForTurnMs = 20'000;
constexpr DWORD kLookAtOfferEveryMs = 5;

}  // namespace

// Windows gives it filled with zeros. Another layout would need another name.
struct Inbox::Slot {
    // It is odd while there is an offer. Whoever moves it on from there has the paths.
    std::atomic<std::uint32_t> ticket;
    std::uint32_t length;
    std::array<wchar_t, kInboxCharacters> text;  // A null follows each path.
};

Inbox::Inbox(const std::filesystem::path& dataFolder) {
    static_cast<void>(windowsFiles().createFolder(dataFolder));
    const std::wstring identity = fileIdentity(dataFolder);
    if (identity.empty()) return;
    const std::wstring name = L"Local\\Koolkey inbox " + identity;
    HANDLE memory =
        CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, sizeof(Slot), name.c_str());
    openedFirst_ = GetLastError() != ERROR_ALREADY_EXISTS;
    memory_.reset(memory);
    turn_.reset(CreateMutexW(nullptr, FALSE, (name + L" turn").c_str()));
    if (memory_ && turn_)
        slot_.reset(static_cast<Slot*>(MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, sizeof(Slot))));
}

bool Inbox::offer(const std::vector<std::filesystem::path>& paths, DWORD patienceMs) {
    std::wstring text;
    for (const std::filesystem::path& path : paths) text += absolutePath(path).native() + L'\0';
    if (!slot_ || openedFirst_ || text.size() > kInboxCharacters) return false;
    const DWORD waited = WaitForSingleObject(turn_.get(), kLongestWaitForTurnMs);
    if (waited != WAIT_OBJECT_0 && waited != WAIT_ABANDONED) return false;
    const auto inTurn = own(turn_.get(), ReleaseMutex);

    // A copy that was killed may have left its offer standing.
    if (std::uint32_t left = slot_->ticket; left % 2 == 1)
        slot_->ticket.compare_exchange_strong(left, left + 1);
    std::ranges::copy(text, slot_->text.begin());
    slot_->length = static_cast<std::uint32_t>(text.size());
    // The right to the foreground lies with the program that the player has just started.
    AllowSetForegroundWindow(ASFW_ANY);
    std::uint32_t ticket = ++slot_->ticket;
    const ULONGLONG until = GetTickCount64() + patienceMs;
    while (slot_->ticket == ticket && GetTickCount64() < until) Sleep(kLookAtOfferEveryMs);
    return !slot_->ticket.compare_exchange_strong(ticket, ticket + 1);
}

std::vector<std::filesystem::path> Inbox::take() {
    std::uint32_t ticket = slot_ ? slot_->ticket.load() : 0;
    if (ticket % 2 == 0) return {};
    // The text is copied first: once the ticket has moved on, the next offer may be written.
    const std::wstring text(slot_->text.data(), std::min<std::size_t>(slot_->length, kInboxCharacters));
    if (!slot_->ticket.compare_exchange_strong(ticket, ticket + 1)) return {};
    std::vector<std::filesystem::path> paths;
    for (std::size_t at = 0; at < text.size(); at += paths.back().native().size() + 1)
        paths.emplace_back(text.c_str() + at);
    return paths;
}

}  // namespace koolkey
