#include "coach/course_record.h"

#include <algorithm>
#include <utility>

#include "base/files.h"
#include "coach/ladder.h"
#include "store/cache_file.h"

namespace koolkey {
namespace {

constexpr std::uint8_t kNoRank = 255;
constexpr std::size_t kLeastCourseEntryBytes = 21;
constexpr std::size_t kCourseMapBytes = 12;
constexpr std::int64_t kLatestCourseDate = 32'503'680'000'000;  // The year 3000.

void writeCourseEntry(FieldWriter& out, const CourseEntry& entry) {
    const Course& course = entry.course;
    out.number(entry.date)
        .number(entry.hundredths)
        .number(static_cast<std::uint8_t>(course.rank.value_or(kNoRank)));
    out.text(course.collection).count(course.maps.size());
    for (const CourseMap& each : course.maps)
        out.number(each.map.value).number<std::int32_t>(each.rate.percent);
}

CourseEntry readCourseEntry(FieldReader& in) {
    CourseEntry entry{.date = in.number<std::int64_t>(), .hundredths = in.number<std::int32_t>()};
    Course& course = entry.course;
    if (const auto rank = in.number<std::uint8_t>(); rank != kNoRank) course.rank = rank;
    course.collection = in.text();
    course.maps.resize(in.count(kCourseMapBytes));
    for (CourseMap& each : course.maps) {
        each = {{in.number<std::uint64_t>()}, {in.number<std::int32_t>()}};
        in.require(each.rate.valid());
    }
    in.require(entry.date >= 0 && entry.date < kLatestCourseDate && entry.hundredths >= 0 &&
               entry.hundredths <= 10'000);
    in.require(!course.rank || (*course.rank < kRanks.size() && course.maps.size() == kMapsOfRank));
    return entry;
}

StoredFile courseFile(const DataFolder& data) {
    return {data, "courses.dat", kCourseFormat, salvageCourses};
}

StoredFile::Parse addingTo(CourseRecord& record) {
    return [&record](std::string_view bytes) {
        const std::optional<CourseRecord> stored = decodeCourses(bytes);
        if (stored) record.add(*stored);
        return stored.has_value();
    };
}

}  // namespace

void CourseRecord::add(const CourseRecord& other) {
    passes.insert(other.passes.begin(), other.passes.end());
    for (const auto& [rank, entry] : other.begun) {
        CourseEntry& own = begun.try_emplace(rank, entry).first->second;
        if (entry.date > own.date) own = entry;
    }
}

std::optional<std::size_t> CourseRecord::highestRank() const {
    std::optional<std::size_t> highest;
    for (const CourseEntry& pass : passes) highest = std::max(highest, pass.course.rank);
    return highest;
}

const CourseEntry* CourseRecord::bestPass(const Course& course) const {
    const CourseEntry* best = nullptr;
    for (const CourseEntry& pass : passes) {
        // A collection's name says nothing of its maps or their rate, and may change.
        const bool same = pass.course.rank == course.rank &&
                          (course.rank || std::ranges::is_permutation(pass.course.maps, course.maps));
        if (same && (!best || pass.hundredths > best->hundredths)) best = &pass;
    }
    return best;
}

std::size_t CourseRecord::passCount(std::size_t rank) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(passes, [rank](const CourseEntry& pass) { return pass.course.rank == rank; }));
}

std::vector<CourseMap> CourseRecord::keptMaps(std::size_t rank) const {
    const auto attempt = begun.find(rank);
    if (attempt == begun.end()) return {};
    const bool passed = std::ranges::any_of(passes, [&](const CourseEntry& pass) {
        return pass.course.rank == rank && pass.date >= attempt->second.date;
    });
    return passed ? std::vector<CourseMap>() : attempt->second.course.maps;
}

std::string encodeCourses(const CourseRecord& record) {
    FieldWriter out = kCourseFormat.begin();
    out.count(record.passes.size());
    for (const CourseEntry& pass : record.passes) writeCourseEntry(out, pass);
    out.count(record.begun.size());
    for (const auto& attempt : record.begun) writeCourseEntry(out, attempt.second);
    return StoredFormat::finish(std::move(out));
}

std::optional<CourseRecord> decodeCourses(std::string_view bytes) {
    std::optional<StoredFormat::Opened> file = kCourseFormat.open(bytes);
    if (!file) return std::nullopt;
    FieldReader& in = file->fields;
    CourseRecord record;
    for (std::size_t left = in.count(kLeastCourseEntryBytes); left > 0; --left)
        record.passes.insert(readCourseEntry(in));
    for (std::size_t left = in.count(kLeastCourseEntryBytes); left > 0; --left) {
        const CourseEntry entry = readCourseEntry(in);
        in.require(entry.course.rank.has_value());
        record.begun[entry.course.rank.value_or(0)] = entry;
    }
    if (in.failed() || !in.atEnd()) return std::nullopt;
    return record;
}

std::string salvageCourses(std::string_view damaged) {
    CourseRecord kept;
    kCourseFormat.salvage(damaged, [&kept](StoredFormat::Opened& item) {
        const CourseEntry entry = readCourseEntry(item.fields);
        // Only a pass has an accuracy.
        item.fields.require(entry.date > 0 && !entry.course.maps.empty() &&
                            (entry.hundredths > 0 || entry.course.rank.has_value()));
        if (item.fields.failed()) return;
        if (entry.hundredths > 0) {
            kept.passes.insert(entry);
        } else {
            kept.begun[*entry.course.rank] = entry;
        }
    });
    return encodeCourses(kept);
}

CourseStore::CourseStore(Jobs& jobs, Saver& saver, DataFolder data)
    : reading_(jobs, Priority::Interactive), saver_(saver), data_(std::move(data)) {
    refresh();
}

void CourseStore::refresh() {
    const auto read = [data = data_](Job& job) {
        CourseRecord stored;
        courseFile(data).read(addingTo(stored), job.warnings);
        return stored;
    };
    reading_.replace(read, [this](const CourseRecord& stored) {
        record_.add(stored);
        link();
    });
}

void CourseStore::follow(const std::shared_ptr<const MapLinks>& links) {
    if (std::exchange(links_, links) != links) link();
}

void CourseStore::link() {
    const auto linked = [this](CourseEntry entry) {
        for (CourseMap& each : entry.course.maps) each.map = links_->withSameNotes(each.map);
        return entry;
    };
    linked_ = {};
    for (const CourseEntry& pass : record_.passes) linked_.passes.insert(linked(pass));
    for (const auto& [rank, entry] : record_.begun) linked_.begun[rank] = linked(entry);
}

void CourseStore::noteBegun(const Course& course, std::int64_t now) {
    if (!course.rank || linked_.keptMaps(*course.rank) == course.maps) return;
    record_.begun[*course.rank] = {dateAfterAll(now), course};
    save();
}

void CourseStore::notePass(const CourseRun& run, std::int64_t now) {
    record_.passes.insert(
        {dateAfterAll(now), run.course(), static_cast<std::int32_t>(run.accuracy() * 100 + 1e-6)});
    save();
}

// The order of the entries holds even if the clock was put back.
std::int64_t CourseStore::dateAfterAll(std::int64_t now) const {
    if (!record_.passes.empty()) now = std::max(now, record_.passes.rbegin()->date + 1);
    for (const auto& attempt : record_.begun) now = std::max(now, attempt.second.date + 1);
    return now;
}

void CourseStore::save() {
    link();
    saver_.save("courses", [data = data_, own = record_](Warnings& warnings) {
        CourseRecord all = own;
        return courseFile(data).update(addingTo(all), [&all] { return encodeCourses(all); }, warnings);
    });
}

}  // namespace koolkey
