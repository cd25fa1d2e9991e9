#pragma once

#include "coach/course_record.h"
#include "coach/suggestions.h"

namespace koolkey {

// What --profile prints.
std::string profileJson(const CoachReport& report, const Suggestions& suggestions,
                        const CourseRecord& courses);

}  // namespace koolkey
