#include "win32/crash_log.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>

#include "base/message.h"
#include "win32/handles.h"
#include "win32/shift_guard.h"
#include "win32/wide.h"

// The heap may be what is broken, so the report is made without it. A thread that waits from the start makes
// it: the one that crashed may be out of stack, and a message box there would run the game's window.
namespace koolkey {
namespace {

constexpr UINT kCrashExitCode = 3;
constexpr int kDeepestStack = 48;
constexpr DWORD kThrownByMsvc = 0xE06D7363;
constexpr DWORD kThrownByGcc = 0x20474343;

struct CrashSetup {
    std::wstring folder;
    std::wstring file;
    bool tellPlayer = false;
    std::array<wchar_t, 2048> message{};
    std::array<char, 400> activity{};
    LPTOP_LEVEL_EXCEPTION_FILTER runtimeFilter = nullptr;
    UniqueHandle crashed;
    DWORD reporter = 0;
};
// It is never destroyed, so that a crash on the way out is logged too.
CrashSetup& crashSetup = *new CrashSetup;

struct CrashFacts {
    std::atomic_flag claimed;
    const char* cause = nullptr;  // It is null for a fault.
    DWORD code = 0;
    CONTEXT registers{};
} crashFacts;

void appendText(HANDLE file, const char* text) {
    DWORD written = 0;
    WriteFile(file, text, static_cast<DWORD>(std::strlen(text)), &written, nullptr);
}

// Writes it as module and offset, which a build of the same version can turn into a function.
void appendAddress(HANDLE file, DWORD64 address) {
    HMODULE module = nullptr;
    std::array<char, MAX_PATH> path{};
    if (GetModuleHandleExA(
            GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
            reinterpret_cast<const char*>(address), &module)) {
        GetModuleFileNameA(module, path.data(), MAX_PATH);
    }
    const char* name = std::strrchr(path.data(), '\\');
    const unsigned long long offset = address - reinterpret_cast<std::uintptr_t>(module);
    std::array<char, MAX_PATH + 32> line{};
    std::snprintf(line.data(), line.size(), "  %s+0x%llx\r\n", name ? name + 1 : "", offset);
    appendText(file, line.data());
}

void appendStack(HANDLE file, CONTEXT registers) {
    for (int depth = 0; depth < kDeepestStack && registers.Rip != 0; ++depth) {
        appendAddress(file, registers.Rip);
        DWORD64 base = 0;
        if (RUNTIME_FUNCTION* function = RtlLookupFunctionEntry(registers.Rip, &base, nullptr)) {
            void* handlerData = nullptr;
            DWORD64 frame = 0;
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, registers.Rip, function, &registers, &handlerData,
                             &frame, nullptr);
        } else if (depth == 0) {
            // A function that calls no other has only its return address on the stack.
            registers.Rip = *reinterpret_cast<const DWORD64*>(registers.Rsp);
            registers.Rsp += sizeof(DWORD64);
        } else {
            return;
        }
    }
}

void writeReport() {
    CreateDirectoryW(crashSetup.folder.c_str(), nullptr);
    const UniqueHandle file = ownFile(CreateFileW(crashSetup.file.c_str(), FILE_APPEND_DATA, FILE_SHARE_READ,
                                                  nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    if (!file) return;
    std::array<char, 32> fault{};
    std::snprintf(fault.data(), fault.size(), "exception 0x%08lx", crashFacts.code);
    const char* cause = crashFacts.cause ? crashFacts.cause : fault.data();
    SYSTEMTIME time;
    GetSystemTime(&time);
    std::array<char, 1024> head{};
    std::snprintf(head.data(), head.size(),
                  "Koolkey " KOOLKEY_VERSION
                  " crashed on %04d-%02d-%02d at %02d:%02d UTC\r\nCause: %.400s\r\nDoing: %s\r\nStack:\r\n",
                  time.wYear, time.wMonth, time.wDay, time.wHour, time.wMinute, cause,
                  crashSetup.activity.data());
    appendText(file.get(), head.data());
    appendStack(file.get(), crashFacts.registers);
    appendText(file.get(), "\r\n");
}

DWORD WINAPI awaitCrash(void* /*unused*/) {
    if (WaitForSingleObject(crashSetup.crashed.get(), INFINITE) != WAIT_OBJECT_0) return 0;
    ShiftGuard::restore();
    writeReport();
    if (crashSetup.tellPlayer) {
        MessageBoxW(nullptr, crashSetup.message.data(), L"Koolkey", MB_ICONERROR | MB_TOPMOST);
    }
    return TerminateProcess(GetCurrentProcess(), kCrashExitCode);
}

[[noreturn]] void crash(const char* cause, DWORD code, const CONTEXT& registers) {
    if (GetCurrentThreadId() == crashSetup.reporter) TerminateProcess(GetCurrentProcess(), kCrashExitCode);
    if (!crashFacts.claimed.test_and_set()) {
        crashFacts.cause = cause;
        crashFacts.code = code;
        crashFacts.registers = registers;
        SetEvent(crashSetup.crashed.get());
    }
    for (;;) Sleep(INFINITE);
}

[[noreturn]] void crashHere(const char* cause) {
    CONTEXT registers;
    RtlCaptureContext(&registers);
    crash(cause, 0, registers);
}

LONG WINAPI onFault(EXCEPTION_POINTERS* fault) {
    const DWORD code = fault->ExceptionRecord->ExceptionCode;
    // The runtime's own filter takes a C++ exception to std::terminate, where its text can be read.
    if ((code == kThrownByMsvc || code == kThrownByGcc) && crashSetup.runtimeFilter &&
        crashSetup.runtimeFilter(fault) == EXCEPTION_CONTINUE_EXECUTION) {
        return EXCEPTION_CONTINUE_EXECUTION;
    }
    crash(nullptr, code, *fault->ContextRecord);
}

// This comes before the search for a handler, for which the stack may have no room.
LONG WINAPI onAnyException(EXCEPTION_POINTERS* fault) {
    const DWORD code = fault->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_STACK_OVERFLOW) crash(nullptr, code, *fault->ContextRecord);
    return EXCEPTION_CONTINUE_SEARCH;
}

// std::terminate ends up here, on any thread: MSVC keeps a terminate handler for each.
void onAbort(int /*signal*/) {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
    } catch (const std::exception& error) {
        crashHere(error.what());
    } catch (...) {
        crashHere("an unknown exception");
    }
    crashHere("abort");
}

}  // namespace

void logCrashesTo(const std::filesystem::path& file, bool tellPlayer) {
    crashSetup.folder = file.parent_path().wstring();
    crashSetup.file = file.wstring();
    crashSetup.tellPlayer = tellPlayer;
    translateCrashMessage();
    crashSetup.crashed.reset(CreateEventW(nullptr, FALSE, FALSE, nullptr));
    const UniqueHandle reporter(CreateThread(nullptr, 0, awaitCrash, nullptr, 0, &crashSetup.reporter));
    if (!reporter || !crashSetup.crashed) return;
    crashSetup.runtimeFilter = SetUnhandledExceptionFilter(onFault);
    AddVectoredExceptionHandler(0, onAnyException);
    std::signal(SIGABRT, onAbort);
}

void translateCrashMessage() {
    const std::wstring text = widen(tr("dialog.crashed")) + L"\n\n" + crashSetup.file;
    crashSetup.message[text.copy(crashSetup.message.data(), crashSetup.message.size() - 1)] = L'\0';
}

void noteActivity(std::string_view activity) {
    crashSetup.activity[activity.copy(crashSetup.activity.data(), crashSetup.activity.size() - 1)] = '\0';
}

}  // namespace koolkey
