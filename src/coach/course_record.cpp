#include "coach/course_record.h"

#include <algorithm>

#include "base/files.h"
#include "coach/ladder.h"
#include "store/cache_file.h"

namespace koolkey {
namespace {

constexpr std::string_view kCourseFileName = "courses.dat";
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

// Gives nothing if the file must not be written. A damaged one is set aside.
std::optional<CourseRecord> readCourseFile(const DataFolder& data, Warnings& warnings) {
    StoredFile file(data, kCourseFileName, kCourseFormat);
    std::optional<CourseRecord> record;
    file.read([&](std::string_view bytes) { return (record = decodeCourses(bytes)).has_value(); }, warnings);
    if (!file.mayWrite()) return std::nullopt;
    return record.value_or(CourseRecord());
}

Status addToCourseFile(const DataFolder& data, const CourseRecord& own, Warnings& warnings) {
    const std::filesystem::path path = data.root() / kCourseFileName;
    const auto lock = data.lock();
    if (!lock) return named(utf8(path), lock.error());
    Warnings faults;
    std::optional<CourseRecord> record = readCourseFile(data, faults);
    if (!record) return Error{faults.back()};
    warnings.insert(warnings.end(), faults.begin(), faults.end());
    record->add(own);
    const Status saved = data.save(path, encodeCourses(*record));
    return saved ? saved : named(utf8(path), saved.error());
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

CourseStore::CourseStore(Jobs& jobs, Saver& saver, DataFolder data)
    : reading_(jobs, Priority::Interactive), saver_(saver), data_(std::move(data)) {
    refresh();
}

void CourseStore::refresh() {
    reading_.replace(
        [data = data_](Job& job) { return readCourseFile(data, job.warnings).value_or(CourseRecord()); },
        [this](const CourseRecord& stored) { record_.add(stored); });
}

void CourseStore::noteBegun(const Course& course, std::int64_t now) {
    if (!course.rank || record_.keptMaps(*course.rank) == course.maps) return;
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
    saver_.save("courses", [data = data_, own = record_](Warnings& warnings) {
        return addToCourseFile(data, own, warnings);
    });
}

}  // namespace koolkey
