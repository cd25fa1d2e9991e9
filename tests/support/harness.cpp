// Runs the registered tests: test_MODULE [--real] [PART OF A NAME...]

#include "support/harness.h"

#include <cstdio>
#include <fstream>
#include <random>
#include <stdexcept>
#include <vector>

#include <algorithm>
#include "base/files.h"

namespace koolkey::test {
namespace {

struct Case {
    const char* name;
    void (*body)();
    bool needsRealFiles;
};

constexpr int kSkippedExitCode = 77;
constexpr int kMostFailuresShown = 10;

std::vector<Case>& cases() {
    static std::vector<Case> all;
    return all;
}

const char* runningName = "";
int runningFailures = 0;

bool passes(const Case& test) {
    runningName = test.name;
    runningFailures = 0;
    try {
        test.body();
    } catch (const Abandoned&) {
        return false;
    } catch (const std::exception& error) {
        fail("exception", 0, error.what());
    }
    return runningFailures == 0;
}

}  // namespace

bool add(const char* name, void (*body)(), bool needsRealFiles) {
    cases().push_back({name, body, needsRealFiles});
    return true;
}

void fail(const char* file, int line, const std::string& what) {
    if (++runningFailures > kMostFailuresShown) return;
    std::printf("FAILED %s\n  %s:%d: %s\n", runningName, file, line, what.c_str());
    std::fflush(stdout);
}

void check(bool holds, const char* text, const char* file, int line) {
    if (!holds) fail(file, line, text);
}

void require(bool holds, const char* text, const char* file, int line) {
    check(holds, text, file, line);
    if (!holds) throw Abandoned{};
}

void checkNear(double actual, double expected, double tolerance, const char* text, const char* file,
               int line) {
    if (std::abs(actual - expected) <= tolerance) return;
    fail(file, line,
         text + (" is " + show(actual)) + ", not within " + show(tolerance) + " of " + show(expected));
}

void checkContains(std::string_view actual, std::string_view part, const char* file, int line) {
    if (actual.find(part) == std::string_view::npos)
        fail(file, line, show(part) + " is not in: " + show(actual));
}

std::filesystem::path sourcePath(std::string_view fromProjectRoot) {
    return pathFromUtf8(KOOLKEY_SOURCE) / pathFromUtf8(fromProjectRoot);
}

std::filesystem::path realPath(std::string_view fromRealFolder) {
    return pathFromUtf8(KOOLKEY_REAL) / pathFromUtf8(fromRealFolder);
}

std::string readAll(const std::filesystem::path& path) {
    Result<std::string> bytes = standardFiles().read(path, 1024 * kMegabyte);
    if (!bytes) throw std::runtime_error(utf8(path) + ": " + bytes.error().message.english());
    return std::move(*bytes);
}

void writeAll(const std::filesystem::path& path, std::string_view bytes) {
    std::filesystem::create_directories(path.parent_path());
    if (!standardFiles().write(path, bytes)) throw std::runtime_error("cannot write " + utf8(path));
}

ScratchFolder::ScratchFolder() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("koolkey-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::operator/(std::string_view utf8) const {
    return path_ / pathFromUtf8(utf8);
}

}  // namespace koolkey::test

int main(int argc, char** argv) {
    using namespace koolkey::test;
    const bool real = argc > 1 && std::string_view(argv[1]) == "--real";
    const std::vector<std::string_view> filters(argv + (real ? 2 : 1), argv + argc);
    if (real && !std::filesystem::exists(realPath("expected.tsv"))) {
        std::puts("Skipped: the folder of real maps is not there.");
        return kSkippedExitCode;
    }
    int passed = 0;
    int failed = 0;
    for (const Case& test : cases()) {
        if (test.needsRealFiles != real) continue;
        const auto matches = [name = std::string_view(test.name)](std::string_view part) {
            return name.find(part) != std::string_view::npos;
        };
        if (!filters.empty() && std::ranges::none_of(filters, matches)) continue;
        ++(passes(test) ? passed : failed);
    }
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 && passed > 0 ? 0 : 1;
}
