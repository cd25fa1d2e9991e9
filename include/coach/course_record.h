#pragma once

#include <map>
#include <memory>
#include <set>

#include "coach/course.h"
#include "library/map_lineage.h"
#include "store/data_folder.h"
#include "store/saver.h"
#include "store/stored_format.h"

namespace koolkey {

// A course that the player began or passed.
struct CourseEntry {
    std::int64_t date = 0;  // Milliseconds since 1970.
    Course course;
    std::int32_t hundredths = 0;  // A pass has this accuracy, in hundredths of a percent.

    double accuracy() const { return hundredths / 100.0; }

    friend auto operator<=>(const CourseEntry&, const CourseEntry&) = default;
};

// It only ever grows, so two copies of the game can each add theirs to the file.
struct CourseRecord {
    std::set<CourseEntry> passes;
    std::map<std::size_t, CourseEntry> begun;  // It has the latest attempt at each rank.

    void add(const CourseRecord& other);

    std::optional<std::size_t> highestRank() const;
    // Gives the most accurate pass of that rank, or of a collection's very maps and rate, or else null.
    const CourseEntry* bestPass(const Course& course) const;
    std::size_t passCount(std::size_t rank) const;
    // Gives the maps of a rank that was begun and has not been passed since.
    std::vector<CourseMap> keptMaps(std::size_t rank) const;

    friend bool operator==(const CourseRecord&, const CourseRecord&) = default;
};

constexpr StoredFormat kCourseFormat{"KoolkeyD", 1};
std::string encodeCourses(const CourseRecord& record);
// Gives nothing if it is damaged or newer.
std::optional<CourseRecord> decodeCourses(std::string_view bytes);
// Gives a sound file with what can be read of a damaged one.
std::string salvageCourses(std::string_view damaged);

// The data folder's courses.dat. Not thread-safe.
class CourseStore {
public:
    CourseStore(Jobs& jobs, Saver& saver, DataFolder data);

    // Its maps are the listed ones with the same notes, so a pass outlasts an edit of a map's tags.
    const CourseRecord& record() const { return linked_; }
    void follow(const std::shared_ptr<const MapLinks>& links);
    bool reading() const { return reading_.busy(); }
    // Takes in what other copies have saved.
    void refresh();
    // Both hold at once, and are saved in the background.
    void noteBegun(const Course& course, std::int64_t now);
    void notePass(const CourseRun& run, std::int64_t now);

private:
    std::int64_t dateAfterAll(std::int64_t now) const;
    void link();
    void save();

    JobQueue reading_;
    Saver& saver_;
    DataFolder data_;
    CourseRecord record_;
    CourseRecord linked_;
    std::shared_ptr<const MapLinks> links_ = std::make_shared<const MapLinks>();
};

}  // namespace koolkey
