#include "store/osu/osr.h"

#include <algorithm>
#include <cstdlib>

#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "fuzz/target.h"
#include "play/rulesets.h"
#include "store/osr_sketch.h"

using namespace koolkey;

// Whatever loads must be possible to judge, and no ruleset may lose or invent a note. Few changes to packed
// bytes unpack, so the input also stands for the frames and for lazer's JSON as they are once unpacked.
FUZZ_TARGET(osr) {
    static const Chart map = *parseOsu(test::busyMapText(20));
    const std::string input(reinterpret_cast<const char*>(data), size);
    const test::OsrSketch asFrames{.frames = input, .mods = size % 2 == 0 ? kOsuScoreV2 : kOsuHalfTime};
    const test::OsrSketch asJson{.frames = "9|1|0|0", .lazerJson = input};
    for (const std::string& file : {input, asFrames.bytes(), asJson.bytes()}) {
        const Result<Osr> osr = parseOsr(file);
        if (!osr) continue;
        if (!osr->mods.rate.valid() || !std::ranges::is_sorted(osr->edges(), {}, &LaneEdge::time))
            std::abort();
        const JudgedPlay play = judgeRecordedPlay(map, osr->mods, osr->edges());
        for (const RulesetScore& score : judgeByRulesets(map, play.performance, osr->play.get())) {
            int tails = -map.noteCount();
            for (const RulesetCount& verdict : score.counts) tails += verdict.count;
            if (tails != 0 && tails != map.holdCount()) std::abort();
        }
    }
}
