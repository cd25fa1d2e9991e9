#pragma once

#include "chart/chart_builder.h"
#include "chart/osu/osu_outline.h"
#include "osu_sounds.h"
#include "osu_timeline.h"

namespace koolkey {

// Adds the notes of [HitObjects]. If asked, it returns their sounds by Note::order, so only kept notes need a
// look-up.
std::vector<OsuObjectSound> readOsuNotes(const OsuSections::Blocks& blocks, const OsuSettings& settings,
                                         OsuTimeline& timeline, bool withSounds, ChartBuilder& builder,
                                         LineLog& log);

std::vector<OsuWrittenNote> listOsuNotes(const OsuSections::Blocks& blocks, const OsuSettings& settings,
                                         OsuTimeline& timeline);

}  // namespace koolkey
