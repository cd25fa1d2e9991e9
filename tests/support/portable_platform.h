#pragma once

#include <bit>
#include <chrono>
#include <cmath>
#include <mutex>

#include "base/fields.h"

#include "base/platform.h"
#include "support/code_pages.h"
#include "support/fake_files.h"

namespace koolkey::test {

// RFC 1321.
inline Md5 md5ForTests(std::string_view bytes) {
    constexpr int kTurns[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    std::uint32_t sines[64];
    for (int i = 0; i < 64; ++i)
        sines[i] = static_cast<std::uint32_t>(std::abs(std::sin(i + 1)) * 4294967296.0);
    FieldWriter padded;
    padded.raw(bytes).raw("\x80").raw(std::string((119 - bytes.size() % 64) % 64, '\0'));
    const std::string text = padded.number(std::uint64_t{bytes.size()} * 8).take();
    std::array<std::uint32_t, 4> state{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    for (std::size_t block = 0; block < text.size(); block += 64) {
        auto [a, b, c, d] = state;
        for (int i = 0; i < 64; ++i) {
            const std::uint32_t mixes[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
            const int words[] = {i, 5 * i + 1, 3 * i + 5, 7 * i};
            const auto word = numberAt<std::uint32_t>(text.data() + block + words[i / 16] % 16 * 4);
            const std::uint32_t next =
                b + std::rotl(a + mixes[i / 16] + sines[i] + word, kTurns[i / 16][i % 4]);
            a = std::exchange(d, std::exchange(c, std::exchange(b, next)));
        }
        state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
    }
    return std::bit_cast<Md5>(state);
}

// The bin lies beside the data folder, whose name ends in "data".
inline Status recycleBesideData(const FileSystem& files, const std::filesystem::path& path) {
    std::filesystem::path root = path;
    while (root.has_relative_path() && !utf8(root.filename()).ends_with("data")) root = root.parent_path();
    std::filesystem::path target =
        root.parent_path() / (std::filesystem::path("recycled ") += path.filename());
    while (standardFiles().exists(target)) target += "+";
    return files.move(path, target);
}

// Stands in for windowsPlatform(), with the standard library alone.
inline Platform portablePlatform(const FileSystem& files = standardFiles()) {
    return {.files = &files,
            .decodeCodePage = decodeForTests,
            .recycle = std::bind_front(recycleBesideData, std::cref(files)),
            .md5 = md5ForTests};
}

}  // namespace koolkey::test
