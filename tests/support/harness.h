#pragma once

#include <cmath>
#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include "base/message.h"
#include "support/standard_files.h"

namespace koolkey {

// A test takes a message by its English.
inline bool operator==(const Message& message, std::string_view english) {
    return message.english() == english;
}
inline std::ostream& operator<<(std::ostream& out, const Message& message) {
    return out << message.english();
}

}  // namespace koolkey

namespace koolkey::test {

bool add(const char* name, void (*body)(), bool needsRealFiles);
void fail(const char* file, int line, const std::string& what);

// Thrown by REQUIRE to leave a test that cannot go on.
struct Abandoned {};

std::filesystem::path sourcePath(std::string_view fromProjectRoot);
std::filesystem::path realPath(std::string_view fromRealFolder);
std::string readAll(const std::filesystem::path& path);
// Creates the folders on the way.
void writeAll(const std::filesystem::path& path, std::string_view bytes);

// An empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view utf8) const;

private:
    std::filesystem::path path_;
};

template <class T>
std::string show(const T& value) {
    if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
        return std::to_string(static_cast<long long>(value));
    } else if constexpr (requires(std::ostream& out) { out << value; }) {
        std::ostringstream out;
        out.precision(12);
        out << value;
        return out.str();
    } else {
        return "?";
    }
}

template <class A, class B>
void checkEqual(const A& actual, const B& expected, const char* text, const char* file, int line) {
    bool equal = false;
    if constexpr (std::is_integral_v<A> && std::is_integral_v<B>) {
        equal = std::cmp_equal(+actual, +expected);
    } else {
        equal = actual == expected;
    }
    if (!equal) fail(file, line, text + (" is " + show(actual)) + ", not " + show(expected));
}

void checkNear(double actual, double expected, double tolerance, const char* text, const char* file,
               int line);
void checkContains(std::string_view actual, std::string_view part, const char* file, int line);
inline void checkContains(const Message& actual, std::string_view part, const char* file, int line) {
    checkContains(actual.english(), part, file, line);
}
void check(bool holds, const char* text, const char* file, int line);
void require(bool holds, const char* text, const char* file, int line);

}  // namespace koolkey::test

#define KOOLKEY_TEST_NUMBERED(name, real, n)                                                         \
    static void testBody##n();                                                                       \
    [[maybe_unused]] static const bool testAdded##n = ::koolkey::test::add(name, testBody##n, real); \
    static void testBody##n()
#define KOOLKEY_TEST(name, real, n) KOOLKEY_TEST_NUMBERED(name, real, n)

#define TEST(name) KOOLKEY_TEST(name, false, __COUNTER__)
// Runs under --real, and belongs in a file named real_*.cpp.
#define REAL_TEST(name) KOOLKEY_TEST(name, true, __COUNTER__)

#define CHECK(...) ::koolkey::test::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define REQUIRE(...) \
    ::koolkey::test::require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define CHECK_EQ(actual, ...) ::koolkey::test::checkEqual(actual, __VA_ARGS__, #actual, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance) \
    ::koolkey::test::checkNear(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define CHECK_CONTAINS(actual, part) ::koolkey::test::checkContains(actual, part, __FILE__, __LINE__)
