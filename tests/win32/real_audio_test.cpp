#include "audio/decoded.h"
#include "base/text.h"
#include "win32/acm.h"

namespace koolkey::test {
namespace {

REAL_TEST("every audio file of the real sets decodes, at the length it states") {
    int files = 0;
    std::vector<float> stereo(8192);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(realPath("sets"))) {
        const std::string ending = foldCase(utf8(entry.path().extension()));
        if (ending != ".wav" && ending != ".mp3" && ending != ".ogg") continue;
        ++files;
        const std::string name = utf8(entry.path());
        const std::string bytes = readAll(entry.path());
        const auto decoder = mustOpenAudio(bytes, acmCodecs());
        const auto stated = static_cast<double>(decoder->length());
        std::size_t frames = 0;
        while (const std::size_t count = decoder->read(stereo)) frames += count;
        CHECK_EQ(name + decoder->warning().english(), name);
        CHECK_EQ(frames, decoder->length());
        CHECK_NEAR(static_cast<double>(frames), stated, stated / 100);
        if (frames == 0 && bytes.size() > 1000) fail(__FILE__, __LINE__, name + " is silent");
    }
    CHECK(files > 482);
}

}  // namespace
}  // namespace koolkey::test
