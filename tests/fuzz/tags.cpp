#include <cstdlib>

#include "audio/codec_inputs.h"
#include "audio/tags/tag_gatherer.h"
#include "fuzz/target.h"
#include "support/code_pages.h"

using namespace koolkey;

FUZZ_TARGET(tags) {
    std::string file(reinterpret_cast<const char*>(data), size);
    test::mendOggChecksums(file);
    SongTags tags = readSongTags(viewBytes(file), test::decodeForTests);
    completeFromName(tags, file.substr(0, 40));
    if (tidyTagText(tags.title) != tags.title || tidyTagText(tags.artist) != tags.artist) std::abort();
    if (tags.cover.empty() != tags.coverExtension.empty() || tags.musicExtension.empty()) std::abort();
}
